// Marks the chosen entity in the picture, and draws its steering forces as arrows.

import {brief, h} from '../dom.js';
import {add, length, vector} from '../draw/maths.js';
import {forceColour} from './inspector.js';

/** @import {Camera} from '../draw/camera.js' */

/** The longest arrow has this many pixels, unless all are under FULL_FORCE, in m/s². */
const LONGEST = 100;
const FULL_FORCE = 0.5;

/** Returns a path with a dark edge, so that it shows on anything. @type {(d: string, colour: string, width: number) => Element[]} */
const edged = (d, colour, width) => [
  h('path', {d, stroke: '#171a21', 'stroke-width': width + 2.5, opacity: 0.8}),
  h('path', {d, stroke: colour, 'stroke-width': width}),
];

/** Returns the path of a level circle. @type {(at: import('../draw/maths.js').Vector, radius: number, camera: Camera) => string} */
function ring(at, radius, camera) {
  const points = Array.from({length: 32}, (_, i) => camera.project(add(at, [Math.sin((i * Math.PI) / 16), 0, Math.cos((i * Math.PI) / 16)], radius)));
  return points.every(Boolean) ? `M${points.map((p) => `${p?.x} ${p?.y}`).join('L')}z` : '';
}

/** @type {(chosen: import('../protocol.js').Inspection, camera: Camera) => Element[]} */
export function callouts(chosen, camera) {
  const at = vector(chosen.Position);
  const foot = camera.project(at);
  const crown = camera.project(add(at, [0, chosen.Height || chosen.Radius, 0]));
  if (!chosen.Group || !foot || !crown) return [];
  const top = Math.min(crown.y, foot.y - chosen.Radius * foot.zoom) - 7;
  const marks = [...edged(`M${crown.x - 5} ${top - 6}l5 6l5 -6`, '#fff', 2), h('text', {x: crown.x, y: top - 13, 'text-anchor': 'middle'}, chosen.State || chosen.Group)];
  if (chosen.Height) marks.push(...edged(ring(at, Math.max(2 * chosen.Radius, 7 / foot.zoom), camera), '#fff', 1.25));

  const forces = chosen.Why?.Forces ?? [];
  const strongest = Math.max(FULL_FORCE, ...forces.map((force) => length(vector(force.Acceleration))));
  const total = forces.reduce((sum, force) => sum + (force.Active ? force.Weight : 0), 0);
  forces.forEach((force, i) => {
    const tip = camera.project(add(at, vector(force.Acceleration), LONGEST / strongest / foot.zoom));
    const reach = tip ? Math.hypot(tip.x - foot.x, tip.y - foot.y) : 0;
    if (!tip || reach < 5) return;
    const [dx, dy] = [(tip.x - foot.x) / reach, (tip.y - foot.y) / reach];
    const barb = (/** @type {number} */ side) => `${tip.x - 8 * dx - side * dy} ${tip.y - 8 * dy + side * dx}`;
    marks.push(
      ...edged(`M${foot.x} ${foot.y}L${tip.x} ${tip.y}M${barb(5)}L${tip.x} ${tip.y}L${barb(-5)}`, forceColour(i), 1.5 + (2 * force.Weight) / total),
      h('text', {x: tip.x + 8 * dx, y: tip.y + 11 * dy + 4, 'text-anchor': dx < 0 ? 'end' : 'start', style: `fill: ${forceColour(i)}`}, `${force.Name} × ${brief(force.Weight)}`));
  });
  return marks;
}
