// Draws a state machine as a column of states in file order. Arrows that lead
// down run on the right and those that lead up on the left, so any machine can be read.

import {h} from '../dom.js';

/**
 * @import {Arrow, Diagram, State} from '../protocol.js'
 * @typedef {{state: State, kind: string, depth: number, top: number, bottom: number, ports: Route[][]}} Box
 * @typedef {{arrows: Arrow[], from: Box, to: Box, side: number, lane: number}} Route
 */

const WIDTH = 304;
const BOX_WIDTH = 148;
const ROW = 24;
const GAP = 8;
const INSET = 8;
const RESERVED = ['any', 'previous'];

/** @type {(diagram: Diagram) => Map<string, Box>} */
function stack({States: states, Arrows: arrows}) {
  const used = (/** @type {string} */ word) => arrows?.some((arrow) => arrow.From === word || arrow.To === word);
  const [any, previous] = RESERVED.map((Name) => (used(Name) ? [{Name, Parent: '', Initial: false, Final: false}] : []));
  const all = [...any, ...states, ...previous];
  const boxes = new Map();
  let y = 2;
  const place = (/** @type {State} */ state, /** @type {number} */ depth) => {
    const children = all.filter((other) => other.Parent === state.Name);
    const kind = children.length > 0 ? 'outer' : RESERVED.includes(state.Name) ? 'word' : state.Final ? 'final' : '';
    const box = {state, kind, depth: Math.min(depth, 4), top: y, bottom: 0, ports: [[], []]};
    boxes.set(state.Name, box);
    y += ROW;
    children.forEach((child) => place(child, depth + 1));
    box.bottom = y;
    y += GAP;
  };
  all.filter((state) => !state.Parent).forEach((state) => place(state, 0));
  return boxes;
}

/** Gives each pair of states one route, and each route the nearest lane that is free, the shortest first. @type {(arrows: Arrow[], boxes: Map<string, Box>) => Route[]} */
function route(arrows, boxes) {
  /** @type {Route[]} */
  const routes = [];
  for (const arrow of arrows) {
    const [from, to] = [boxes.get(arrow.From), boxes.get(arrow.To)];
    const twin = routes.find((r) => r.from === from && r.to === to);
    if (twin) twin.arrows.push(arrow);
    else if (from && to) routes.push({arrows: [arrow], from, to, side: Number(to.top > from.top), lane: -1});
  }
  const span = (/** @type {Route} */ r) => [Math.min(r.from.top, r.to.top), Math.max(r.from.top, r.to.top)];
  routes.sort((a, b) => Math.abs(a.from.top - a.to.top) - Math.abs(b.from.top - b.to.top));
  for (const r of routes) {
    const [top, bottom] = span(r);
    const taken = routes.filter((o) => o.side === r.side && span(o)[0] <= bottom && span(o)[1] >= top && (top === bottom || span(o)[0] < bottom && span(o)[1] > top));
    const lanes = new Set(taken.map((o) => o.lane));
    for (r.lane = 0; lanes.has(r.lane);) r.lane++;
    r.from.ports[r.side].push(r);
    r.to.ports[r.side].push(r);
  }
  // Along a box's side come first those that go up, the innermost lane highest, so that none cross there.
  for (const box of boxes.values()) {
    const order = (/** @type {Route} */ r) => Math.sign((r.from === box ? r.to : r.from).top - box.top) * (routes.length - r.lane);
    box.ports.forEach((ports) => ports.sort((a, b) => order(a) - order(b)));
  }
  return routes;
}

/** @type {(r: Route, pitch: number) => string} */
function outline(r, pitch) {
  const out = r.side ? 1 : -1;
  const edge = (/** @type {Box} */ box) => WIDTH / 2 + out * (BOX_WIDTH / 2 - INSET * box.depth + 1);
  const level = (/** @type {Box} */ box, /** @type {number} */ port) => box.top + (ROW * (port + 0.75)) / (box.ports[r.side].length + 0.5);
  const [y0, y1] = [level(r.from, r.from.ports[r.side].indexOf(r)), level(r.to, r.to.ports[r.side].lastIndexOf(r))];
  const x = WIDTH / 2 + out * (BOX_WIDTH / 2 + 14 + pitch * r.lane);
  const round = Math.min(7, Math.abs(y1 - y0) / 2);
  const down = Math.sign(y1 - y0) * round;
  return `M${edge(r.from)} ${y0}H${x - out * round}q${out * round} 0 ${out * round} ${down}V${y1 - down}q0 ${down} ${-out * round} ${down}`
    + `H${edge(r.to)}m${out * 4.5} -3l${-out * 4.5} 3l${out * 4.5} 3`;
}

/** The last diagram that was laid out. A large one is too slow to lay out at every tick. */
let laid = {text: '', boxes: /** @type {Map<string, Box>} */ (new Map()), routes: /** @type {Route[]} */ ([])};

/**
 * @param {Diagram} diagram
 * @param {string} current  the innermost state
 * @param {number[]} waiting  the transitions that could fire
 * @param {import('../protocol.js').Entry} [fired]  the last that did
 */
export function machine(diagram, current, waiting, fired) {
  const text = JSON.stringify(diagram);
  if (text !== laid.text) {
    const boxes = stack(diagram);
    laid = {text, boxes, routes: route(diagram.Arrows ?? [], boxes)};
  }
  const {boxes, routes} = laid;
  /** Returns a state, those round it, and the word for all. @type {(name: string) => string[]} */
  const lineage = (name) => (name ? [name, ...lineage(boxes.get(name)?.state.Parent ?? '')] : ['any']);
  const lit = lineage(current);
  const mood = (/** @type {Route} */ r) => {
    const [from, to] = [r.from.state.Name, r.to.state.Name];
    if (fired && lineage(fired.From).includes(from) && [...lineage(fired.To), 'previous'].includes(to) && r.arrows.some((a) => a.Label.startsWith(fired.Cause))) return 'fired';
    return lit.includes(from) && r.arrows.some((a) => waiting.includes(a.Transition)) ? 'waiting' : '';
  };
  const pitch = Math.min(13, ((WIDTH - BOX_WIDTH) / 2 - 16) / Math.max(1, ...routes.map((r) => r.lane)));
  const height = Math.max(0, ...[...boxes.values()].map((box) => box.bottom)) + 2;
  return h('svg.machine', {viewBox: `0 0 ${WIDTH} ${height}`, role: 'img', 'aria-label': `The state machine, in ${current}`},
    [...boxes.values()].map(({state, kind, depth, top, bottom}) => {
      const [left, width] = [(WIDTH - BOX_WIDTH) / 2 + INSET * depth, BOX_WIDTH - 2 * INSET * depth];
      const room = Math.floor((width - 30) / 6.5);
      return h(`g.${kind}.${kind !== 'word' && lit.includes(state.Name) ? 'lit' : ''}`, {},
        h('title', {}, state.Name),
        h('rect', {x: left, y: top, width, height: bottom - top, rx: 7}),
        state.Initial && h('circle', {cx: left + 10, cy: top + ROW / 2, r: 2.5}),
        h('text', {x: WIDTH / 2, y: top + ROW / 2 + 4, 'text-anchor': 'middle'}, state.Name.length > room ? `${state.Name.slice(0, room - 1)}…` : state.Name));
    }),
    routes.toSorted((a, b) => mood(a).length - mood(b).length).map((r) =>
      h(`path.${mood(r)}`, {d: outline(r, pitch)}, h('title', {}, r.arrows.map((arrow) => arrow.Label || 'at once').join('\n')))));
}
