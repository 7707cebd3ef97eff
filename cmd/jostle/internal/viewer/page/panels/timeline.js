import {clamp} from '../draw/maths.js';

/** @import {Message} from '../protocol.js' */

const MARGIN = 8;
const [TOP, BOTTOM] = [16, 40]; // of the band
const SNAP = 4; // pixels within which a click goes to a mark
/** @type {Record<string, string>} */
const MARK_COLOURS = {heard: '#ffb347', sent: '#35c9a0', edit: '#f07ad2'};

/** The band that shows a run's events, and scrubs through it. */
export class Timeline {
  /** @type {Message | undefined} */
  #message;
  #frames = 1; // across it
  #scrubbing = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(frame: number) => void} seek
   */
  constructor(canvas, seek) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const frameAt = (/** @type {number} */ x) => Math.round(((x - MARGIN) / (canvas.clientWidth - 2 * MARGIN)) * this.#frames);
    const markAt = (/** @type {number} */ x) => this.#message?.Timeline.Marks?.find((mark) => Math.abs(this.#x(mark.Frame) - x) < SNAP);
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#scrubbing = true;
      seek(markAt(event.offsetX)?.Frame ?? frameAt(event.offsetX));
    });
    canvas.addEventListener('pointermove', (event) => {
      const mark = markAt(event.offsetX);
      canvas.title = mark ? `${mark.Text} (${mark.Kind})` : '';
      if (this.#scrubbing) seek(frameAt(event.offsetX));
    });
    canvas.addEventListener('lostpointercapture', () => (this.#scrubbing = false));
  }

  /** @param {number} frame */
  #x(frame) {
    return MARGIN + (frame / this.#frames) * (this.canvas.clientWidth - 2 * MARGIN);
  }

  /** @param {Message} message */
  draw(message) {
    const {canvas, context} = this;
    this.#message = message;
    // A live band grows by leaps, so that what is on it mostly holds still.
    this.#frames = Math.max(message.Live ? message.Duration : message.Last, 1);
    while (this.#frames < message.Last) this.#frames *= 1.5;
    canvas.ariaValueMax = String(message.Last);
    canvas.ariaValueNow = String(message.Frame);
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = '10.5px system-ui, sans-serif';

    this.#band('#10131a', this.#frames);
    this.#band('#252b38', message.Last);
    this.#band('#28405f', message.Frame);
    this.#activity(message.Timeline);
    this.#scale(message);
    this.#marks(message);
    const x = this.#x(message.Frame);
    context.fillStyle = '#fff';
    context.beginPath();
    context.roundRect(x - 1.5, TOP - 3, 3, BOTTOM - TOP + 6, 1.5);
    context.fill();
  }

  /** @type {(colour: string, frames: number) => void} */
  #band(colour, frames) {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.roundRect(MARGIN, TOP, this.#x(frames) - MARGIN, BOTTOM - TOP, 3);
    this.context.fill();
  }

  /** Draws how many transitions each stretch has, and above those how many other events. @param {Message['Timeline']} chronicle */
  #activity({Bins: bins, Shift: shift}) {
    if (!bins) return;
    const merged = Math.ceil(3 / (this.#x(2 ** shift) - MARGIN));
    const bars = [];
    for (let i = 0; i < bins.length; i += merged) bars.push([0, 1].map((kind) => bins.slice(i, i + merged).reduce((sum, bin) => sum + bin[kind], 0)));
    const most = Math.max(...bars.map(([a, b]) => a + b));
    const width = this.#x(merged * 2 ** shift) - MARGIN;
    bars.forEach(([transitions, others], i) => {
      const height = (BOTTOM - TOP - 3) * Math.sqrt((transitions + others) / most);
      this.context.fillStyle = '#35c9a0';
      this.context.fillRect(MARGIN + i * width, BOTTOM - height, Math.min(width - 1, 6), (height * others) / (transitions + others));
      this.context.fillStyle = '#5aa2ff';
      this.context.fillRect(MARGIN + i * width, BOTTOM, Math.min(width - 1, 6), (-height * transitions) / (transitions + others));
    });
  }

  /** @param {Message} message */
  #scale({TickRate: rate, FirstTick: first}) {
    const {context} = this;
    const least = 70 / (this.#x(rate) - MARGIN);
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
    context.fillStyle = '#929bac';
    for (let i = Math.ceil(first / rate / step); i * step * rate - first <= this.#frames; i++) {
      const [x, label] = [this.#x(i * step * rate - first), `${Number((i * step).toPrecision(9))} s`];
      const {width} = context.measureText(label);
      context.fillRect(Math.round(x), BOTTOM, 1, 3);
      context.fillText(label, clamp(x - width / 2, 0, this.canvas.clientWidth - width), BOTTOM + 14);
    }
  }

  /** @param {Message} message */
  #marks({Timeline: {Marks: marks}, Chosen: chosen}) {
    const {context} = this;
    marks?.forEach((mark, i) => {
      const x = Math.round(this.#x(mark.Frame));
      const room = (i + 1 < marks.length ? this.#x(marks[i + 1].Frame) : this.canvas.clientWidth) - x;
      context.fillStyle = MARK_COLOURS[mark.Kind];
      context.fillRect(x, 3, 1.5, BOTTOM - 3);
      if (context.measureText(mark.Text).width + 8 < room) context.fillText(mark.Text, x + 5, 11);
    });
    context.fillStyle = '#fff';
    context.strokeStyle = '#171a21';
    for (const entry of chosen?.History ?? []) {
      const diamond = new Path2D(`M${this.#x(entry.Frame)} ${TOP + 2}l4 4l-4 4l-4 -4z`);
      context.fill(diamond);
      context.stroke(diamond);
    }
  }
}
