/** @typedef {[number, number, number]} Vector */

/** @type {(p: import('../protocol.js').Point) => Vector} */
export const vector = (p) => [p.X, p.Y, p.Z];
/** @type {(v: Vector) => import('../protocol.js').Point} */
export const point = ([X, Y, Z]) => ({X, Y, Z});
/** Returns a + b·times. @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(v: Vector) => number} */
export const length = (v) => Math.hypot(...v);
/** @type {(x: number, low: number, high: number) => number} */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @typedef {{right: Vector, up: Vector, back: Vector}} Axes */

/**
 * Returns the axes of one who looks from a bearing, from +Z toward +X, and an elevation.
 * @param {number} bearing
 * @param {number} elevation
 * @returns {Axes}
 */
export function lookingFrom(bearing, elevation) {
  const [sin, cos, rise, run] = [Math.sin(bearing), Math.cos(bearing), Math.sin(elevation), Math.cos(elevation)];
  return {right: [cos, 0, -sin], up: [-sin * rise, run, -cos * rise], back: [sin * run, rise, cos * run]};
}

/**
 * Returns a matrix, by columns, whose rows each measure from a point along an axis, scaled and then offset.
 * @param {Vector} from
 * @param {...[axis: Vector, scale: number, offset: number]} rows
 */
export function matrix(from, ...rows) {
  const m = new Float32Array(16);
  rows.forEach(([axis, scale, offset], row) => {
    axis.forEach((x, column) => (m[4 * column + row] = x * scale));
    m[12 + row] = offset - scale * dot(axis, from);
  });
  return m;
}
