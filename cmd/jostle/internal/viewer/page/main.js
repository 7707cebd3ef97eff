// Joins the socket, the picture and the panels. It draws only when something has changed.

import {h, part, show} from './dom.js';
import {Camera} from './draw/camera.js';
import {steer} from './draw/gestures.js';
import {add, point, subtract, vector} from './draw/maths.js';
import {Renderer} from './draw/renderer.js';
import {callouts} from './panels/callouts.js';
import {Forms} from './panels/forms.js';
import {inspector} from './panels/inspector.js';
import {failureBox, problemBoxes} from './panels/problems.js';
import {groupRows, legendBox, timingRows} from './panels/summary.js';
import {Timeline} from './panels/timeline.js';
import {Connection} from './protocol.js';

/** @import {Message} from './protocol.js' */

const NOTICE_MS = 3500;
/** How often the server is told where the camera is, which it needs only for levels of detail. */
const CAMERA_MS = 120;

const element = (/** @type {string} */ id) => part(id, HTMLElement);
const canvas = part('scene', HTMLCanvasElement);
const camera = new Camera();

/** @type {Renderer} */
let renderer;
/** @type {Message | undefined} */
let message;
let owesReady = false;
let following = false;
const timers = {frame: 0, camera: 0, notice: 0};

const server = new Connection({
  opened() {
    renderer.forget();
    forms.restate();
    server.ask('select', {ID: message?.Chosen?.ID});
    if (message) tellCamera();
    else server.ask('fit');
    server.ask('ready');
  },
  closed() {
    owesReady = false;
    setBadge('Disconnected', 'bad');
  },
  received(next, arrays) {
    [message, owesReady] = [next, true];
    if (next.Picture) renderer.take(next.Picture, arrays);
    if (next.Picture?.Subject) {
      camera.fit(next.Picture.Subject);
      tellCamera();
    }
    if (next.Notice) notify(next.Notice.Text, next.Notice.Bad);
    redraw();
  },
});
const forms = new Forms(server, (text) => notify(text, true));
const timeline = new Timeline(part('timeline', HTMLCanvasElement), jump);

/** @param {number} frame */
function jump(frame) {
  server.ask('pause');
  server.ask('seek', {Frame: frame});
}

function redraw() {
  timers.frame ||= requestAnimationFrame(() => {
    timers.frame = 0;
    if (!message) return;
    if (owesReady) {
      server.ask('ready'); // only now, so that a hidden tab is sent nothing
      showPanels(message);
    }
    owesReady = false;
    const chosen = message.Chosen;
    if (following && chosen?.Group) {
      const target = add(vector(chosen.Position), [0, chosen.Height / 2, 0]);
      if (subtract(target, camera.target).some(Boolean)) tellCameraSoon();
      camera.target = target;
    }
    [camera.width, camera.height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    renderer.draw(camera, chosen?.Partial ? undefined : chosen?.ID);
    show(part('callouts', SVGElement), chosen && callouts(chosen, camera));
    timeline.draw(message);
  });
}

/** @param {Message} m */
function showPanels(m) {
  document.title = `${m.Title} · Jostle`;
  show(element('title'), m.Title);
  if (!m.Live) setBadge('Recording', '');
  else if (m.Halted) setBadge('Stopped', 'bad');
  else if (m.Frame < m.Last) setBadge('Past', 'warm');
  else setBadge('Live', 'good');
  for (const id of ['send', 'restart', 'save']) element(id).hidden = !m.Live;
  element('play').classList.toggle('playing', m.Playing);
  element('inspector').hidden = !m.Chosen;
  forms.update(m);
  show(element('clock'), h('b', {}, `${(m.Tick / m.TickRate).toFixed(2)} s`), h('span.dim', {}, `tick ${m.Tick}`));
  show(element('groups'), m.Groups?.map((group) => groupRows(group, forms.hidden.has(group.Name))));
  show(element('timings'), timingRows(m));
  show(element('problems'), problemBoxes(m));
  show(element('inspector'), m.Chosen && inspector(m, m.Chosen, following));
  const remark = (m.Picture?.Thinned && 'The overlays have too many lines to draw them all.')
    || (!m.Chosen && (m.Pending ? 'Replaying…' : m.TrackOnly && `Only the recorded track can be shown: ${m.TrackOnly}`));
  show(element('legends'), remark && h('div.legend.warm', {}, remark), m.Legends?.map(legendBox));
}

/** @type {(text: string, mood: string) => void} */
function setBadge(text, mood) {
  show(element('badge'), text);
  element('badge').className = `badge ${mood}`;
}

/** @type {(text: string, bad: boolean) => void} */
function notify(text, bad) {
  const notice = element('notice');
  show(notice, text);
  [notice.className, notice.hidden] = [bad ? 'bad' : '', false];
  clearTimeout(timers.notice);
  timers.notice = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

function tellCamera() {
  timers.camera = 0;
  if (!message) return; // it has yet to be put anywhere
  server.ask('camera', {Camera: {Eye: point(camera.eye), Forward: point(subtract([0, 0, 0], camera.axes.back)), Focal: camera.focal * Math.min(devicePixelRatio, 1.5)}});
}

function tellCameraSoon() {
  timers.camera ||= setTimeout(tellCamera, CAMERA_MS);
}

function moved() {
  tellCameraSoon();
  redraw();
}

/** @param {boolean} on */
function follow(on) {
  const chosen = message?.Chosen;
  following = on && Boolean(chosen);
  if (following && chosen) camera.distance = Math.min(camera.distance, 14 * chosen.Height || Math.max(20 * chosen.Radius, camera.subject.radius));
  moved();
}

/** What buttons and keys do, by the name in their data-do. Any other name is a request. @type {Record<string, (value: string) => void>} */
const actions = {
  toggle: () => server.ask(message?.Playing ? 'pause' : 'play'),
  start: () => server.ask('seek', {Frame: 0}),
  end: () => server.ask('seek', {Frame: Number.MAX_SAFE_INTEGER}),
  jump: (frame) => jump(Number(frame)),
  leap: (seconds) => message && jump(message.Frame + Math.round(Number(seconds) * message.TickRate)),
  hide: (group) => forms.toggle(group),
  follow: () => follow(!following),
  deselect() {
    following = false;
    server.ask('select');
  },
  fit() {
    following = false;
    server.ask('fit');
  },
  top() {
    camera.lookDown();
    moved();
  },
};

/** @type {(name: string, value?: string) => void} */
const act = (name, value = '') => (actions[name] ?? (() => server.ask(name)))(value);

/** @type {Record<string, string>} */
const KEYS = {' ': 'toggle', ArrowLeft: 'back', ArrowRight: 'forward', End: 'end', Home: 'fit', f: 'follow', t: 'top', Escape: 'deselect'};

document.addEventListener('click', ({target}) => {
  const button = target instanceof Element ? target.closest('[data-do]') : null;
  if (button instanceof HTMLElement && button.dataset.do) act(button.dataset.do, button.dataset.value);
});
// A control that was clicked gives up the focus, so that Space still plays and pauses.
document.addEventListener('click', ({detail}) => {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLElement && focused.matches('button, summary, a, [type=checkbox], [type=radio]')) focused.blur();
});
document.addEventListener('keydown', (event) => {
  const {target, key} = event;
  const busy = target instanceof Element && target.matches(key === ' ' ? 'input, select, button, summary' : 'input, select');
  if (busy || event.ctrlKey || event.metaKey || event.altKey || !KEYS[key]) return;
  event.preventDefault();
  if (event.shiftKey && key.startsWith('Arrow')) act('leap', key === 'ArrowLeft' ? '-1' : '1');
  else act(KEYS[key]);
});

steer(canvas, camera, {
  following: () => following,
  moved: (panned) => (panned ? follow(false) : moved()),
  clicked(x, y) {
    const found = renderer.pick(camera, x, y);
    element('hint').hidden = true;
    if (found?.id === undefined) act('deselect');
    else server.ask('select', {ID: found.id, At: point(found.at)});
  },
  doubled(x, y) {
    const found = renderer.pick(camera, x, y);
    if (found) camera.focus(found.at);
    moved();
  },
});

function start() {
  try {
    renderer = new Renderer(canvas, redraw);
    return true;
  } catch (error) {
    show(element('problems'), failureBox(error instanceof Error ? error.message : String(error)));
    return false;
  }
}

canvas.addEventListener('webglcontextlost', (event) => event.preventDefault()); // which asks for it back
canvas.addEventListener('webglcontextrestored', () => start() && server.reset());
[camera.width, camera.height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
new ResizeObserver(moved).observe(canvas);
if (start()) server.open();
