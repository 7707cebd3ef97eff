import {add, clamp, dot, length, lookingFrom, matrix, subtract, vector} from './maths.js';

/** @import {Vector} from './maths.js' */

const DEGREE = Math.PI / 180;
const SLOPE = Math.tan(15 * DEGREE); // of the top of the view
const OVERHEAD = 25 * DEGREE; // above which the camera moves over the ground
const STEEPEST = 89.9 * DEGREE;

/** A camera that orbits a target, in the world's own coordinates. */
export class Camera {
  /** @type {Vector} */
  target = [0, 0, 0];
  distance = 30;
  bearing = 28 * DEGREE;
  elevation = 33 * DEGREE;
  /** The size of the view, in CSS pixels. */
  width = 1;
  height = 1;
  /** All that was last fitted. @type {{centre: Vector, radius: number}} */
  subject = {centre: [0, 0, 0], radius: 10};

  get axes() {
    return lookingFrom(this.bearing, this.elevation);
  }

  get eye() {
    return add(this.target, this.axes.back, this.distance);
  }

  /** How many pixels a metre spans, a metre away. */
  get focal() {
    return this.height / 2 / SLOPE;
  }

  get near() {
    return this.distance / 50;
  }

  /** Returns the matrix from positions about an origin to clip space. Nothing is too far to see. @param {Vector} origin */
  projection(origin) {
    const {right, up, back} = this.axes;
    const [across, down] = [(2 * this.focal) / this.width, 1 / SLOPE];
    return matrix(subtract(this.eye, origin), [right, across, 0], [up, down, 0], [back, -0.999999, -2 * this.near], [back, -1, 0]);
  }

  /** Returns where a point is in the view, unless it is behind the eye. @param {Vector} p */
  project(p) {
    const {right, up, back} = this.axes;
    const way = subtract(p, this.eye);
    const zoom = this.focal / -dot(way, back);
    return zoom > 0 ? {x: this.width / 2 + zoom * dot(way, right), y: this.height / 2 - zoom * dot(way, up), zoom} : null;
  }

  /** Shows all of a box. @param {import('../protocol.js').Box} box */
  fit(box) {
    const [low, high] = [vector(box.Min), vector(box.Max)];
    const size = subtract(high, low);
    this.target = add(low, size, 0.5);
    this.subject = {centre: this.target, radius: Math.max(length(size) / 2, 0.01)};
    if (this.elevation < STEEPEST) this.elevation = (size[1] > 0.3 * Math.hypot(size[0], size[2]) ? 20 : 36) * DEGREE;
    const {right, up, back} = this.axes;
    const corners = Array.from({length: 8}, (_, i) => /** @type {Vector} */ (low.map((x, axis) => x + size[axis] * ((i >> axis) & 1))));
    // Perspective pushes the near corners outward, so it takes a few tries to centre them.
    for (let tries = 0; tries < 4; tries++) {
      const ways = corners.map((corner) => subtract(corner, this.target));
      const reach = (/** @type {Vector} */ p) => Math.max(Math.abs(dot(p, right)) / this.width, Math.abs(dot(p, up)) / this.height);
      this.distance = Math.max(0.02, ...ways.map((p) => dot(p, back) + 2.1 * reach(p) * this.focal));
      const seen = corners.flatMap((corner) => this.project(corner) ?? []);
      const middle = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
      if (seen.length > 0 && tries < 3) this.pan(this.width / 2 - middle(seen.map((p) => p.x)), this.height / 2 - middle(seen.map((p) => p.y)));
    }
  }

  lookDown() {
    [this.bearing, this.elevation] = [0, STEEPEST];
  }

  /** @type {(dx: number, dy: number) => void} */
  orbit(dx, dy) {
    this.bearing -= dx * 0.006;
    this.elevation = clamp(this.elevation + dy * 0.006, -STEEPEST, STEEPEST);
  }

  /** Slides over the ground when looking down on it, and else across the view. @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    const {right, up} = this.axes;
    const metres = this.distance / this.focal;
    const steep = this.elevation > OVERHEAD;
    const onward = steep ? lookingFrom(this.bearing, Math.PI / 2).up : up;
    this.target = add(add(this.target, right, -dx * metres), onward, (dy * metres) / dot(onward, up));
  }

  /** Zooms, and keeps what is at a place in the view where it is. @type {(factor: number, x: number, y: number) => void} */
  zoom(factor, x, y) {
    const distance = clamp(this.distance * factor, 0.02, 1e6);
    const {right, up, back} = this.axes;
    const ray = add(add(subtract([0, 0, 0], back), right, (x - this.width / 2) / this.focal), up, (this.height / 2 - y) / this.focal);
    // That is taken to be level with the target when looking down, and else as far off as it is.
    const depth = this.elevation > OVERHEAD ? (this.distance * back[1]) / -ray[1] : this.distance;
    this.target = add(this.target, subtract(add(this.eye, ray, depth), this.target), 1 - distance / this.distance);
    this.distance = distance;
  }

  /** Orbits about another point, from where the eye is. @param {Vector} p */
  focus(p) {
    const way = subtract(this.eye, p);
    [this.target, this.distance] = [p, Math.max(length(way), 0.02)];
    this.bearing = Math.atan2(way[0], way[2]);
    this.elevation = clamp(Math.asin(way[1] / this.distance), -STEEPEST, STEEPEST);
  }
}
