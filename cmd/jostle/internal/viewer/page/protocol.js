// What the server sends, and the socket that it comes by. The types are those of Go's packages viewer and stream.

/**
 * @typedef {{X: number, Y: number, Z: number}} Point
 * @typedef {{At: number, Length: number}} Span  bytes of a message's arrays
 * @typedef {{First: number, Count: number, Lines: boolean, Texture: number, Cutoff: number}} Run
 * @typedef {{Image: Span, Wrap: number[]}} Texture
 * @typedef {{Number: number, Vertices: Span, Riggings: Span, Indices: Span, Runs: Run[]?, Textures: Texture[]?}} Mesh
 * @typedef {{Mesh: number, Count: number, First: number, Stride: number, Ground: boolean, Hollow: boolean, Film: boolean}} Draw
 * @typedef {{Min: Point, Max: Point}} Box
 * @typedef {{
 *   Origin: Point, Floor: boolean, Base: number?, Subject: Box?, Meshes: Mesh[]?, Dropped: number[]?, Draws: Draw[]?,
 *   Rows: Span, Bones: Span, Strokes: Span, Thinned: boolean,
 * }} Picture
 *
 * @typedef {{Name: string, Color: string, Count: number}} Count
 * @typedef {Count & {Lost: number, States: Count[]?}} Group
 * @typedef {{Title: string, Colors: string[]?, Names: string[]?, Low: number, High: number, Problem: string}} Legend
 * @typedef {{Frame: number, Kind: string, Text: string}} Mark
 * @typedef {{Shift: number, Bins: number[][]?, Marks: Mark[]?}} Chronicle
 * @typedef {{Pos: {File: string, Line: number, Column: number}, Message: string, Source: string}} Problem
 *
 * @typedef {{Name: string, Value: string}} Fact
 * @typedef {{Expression: string, Value: string[]}} Reading
 * @typedef {{Name: string, Weight: number, Active: boolean, Acceleration: Point}} Force
 * @typedef {{
 *   Transition: number, To: string, Cause: string, Elapsed: number, After: number, Events: string[]?,
 *   When: string, Holds: boolean?, Terms: Reading[]?, Delay: number?,
 * }} Trigger
 * @typedef {{Name: string, Parent: string, Initial: boolean, Final: boolean}} State
 * @typedef {{From: string, To: string, Label: string, Transition: number}} Arrow
 * @typedef {{States: State[], Arrows: Arrow[]?}} Diagram
 * @typedef {{Frame: number, Tick: number, Kind: string, Group: string, From: string, To: string, Cause: string}} Entry
 * @typedef {{
 *   ID: number, History: Entry[]?, Complete: boolean,
 *   Group: string, State: string, Position: Point, Velocity: Point, Radius: number, Height: number, Partial: boolean, Facts: Fact[]?,
 *   Why: {Variables: Reading[]?, Triggers: Trigger[]?, Forces: Force[]?}?, Diagram: Diagram?,
 *   Components: {Name: string, Fields: Fact[]}[]?,
 * }} Inspection
 *
 * @typedef {{
 *   Title: string, Live: boolean, Playing: boolean, Halted: boolean, Speed: number, TickRate: number,
 *   Frame: number, Last: number, Duration: number, Tick: number, FirstTick: number, Pending: boolean, TrackOnly: string,
 *   Picture: Picture?, Groups: Group[]?, Legends: Legend[]?, Chosen: Inspection?, Timeline: Chronicle,
 *   Timings: {System: string, Milliseconds: number}[]?, Events: string[]?,
 *   Problems: Problem[]?, Warnings: Problem[]?, Notice: {Text: string, Bad: boolean}?,
 * }} Message
 *
 * @typedef {(span: Span) => Uint8Array<ArrayBuffer>} Arrays
 */

const RETRY_MS = 1500;

/** A socket that opens again whenever it has closed. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;

  /** @param {{opened(): void, closed(): void, received(message: Message, arrays: Arrays): void}} listener */
  constructor(listener) {
    this.listener = listener;
  }

  open() {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => {
      this.listener.closed();
      setTimeout(() => this.open(), RETRY_MS);
    };
    socket.onmessage = ({data}) => {
      const length = new DataView(data).getUint32(0, true);
      const message = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
      this.listener.received(message, (span) => new Uint8Array(data, 4 + length + span.At, span.Length));
    };
    this.#socket = socket;
  }

  /** Has the server send everything anew. */
  reset() {
    this.#socket?.close();
  }

  /**
   * @param {string} what
   * @param {object} [details]
   */
  ask(what, details) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({Do: what, ...details}));
  }
}
