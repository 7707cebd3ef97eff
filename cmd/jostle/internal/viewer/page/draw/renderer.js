import {Program, Table, texture, UNITS, vertexBuffer} from './gl.js';
import {add, dot, length, lookingFrom, matrix, subtract, vector} from './maths.js';
import {Mesh} from './mesh.js';
import * as shaders from './shaders.js';

/**
 * @import {Camera} from './camera.js'
 * @import {Uniforms} from './gl.js'
 * @import {Vector} from './maths.js'
 * @import {Arrays, Draw, Picture} from '../protocol.js'
 */

const SUN = lookingFrom((-44 * Math.PI) / 180, (44 * Math.PI) / 180);
const PICK_SIDE = 13; // pixels round a click in which to look for an entity

/** Draws the last picture that it was given, from any camera. */
export class Renderer {
  /** @type {Map<number, Mesh>} */
  #meshes = new Map();
  /** @type {Picture?} */
  #picture = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} changed  called when it should draw again
   */
  constructor(canvas, changed) {
    const gl = canvas.getContext('webgl2', {alpha: false, powerPreference: 'high-performance'});
    if (!gl) throw new Error('This browser has no WebGL2, or it is switched off.');
    this.gl = gl;
    this.canvas = canvas;
    this.changed = changed;
    const pair = (/** @type {(skinned: boolean) => string} */ fragment) =>
      [false, true].map((skinned) => new Program(gl, shaders.meshVertex(skinned), fragment(skinned)));
    this.programs = {lit: pair(shaders.litFragment), shadow: pair(() => shaders.shadowFragment), pick: pair(() => shaders.pickFragment)};
    this.backdrop = new Program(gl, shaders.backdropVertex, shaders.backdropFragment);
    this.stroke = new Program(gl, shaders.strokeVertex, shaders.strokeFragment);
    this.rows = new Table(gl, UNITS.uRows);
    this.bones = new Table(gl, UNITS.uBones);
    this.blank = texture(gl, UNITS.uImage, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4).fill(255));

    this.shadowSide = Math.max(screen.width, screen.height) * devicePixelRatio > 1800 ? 4096 : 2048;
    const depths = texture(gl, UNITS.uShadows, gl.LINEAR);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, this.shadowSide, this.shadowSide);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadows = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadows);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);

    this.picks = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.picks);
    for (const [attachment, format] of [[gl.COLOR_ATTACHMENT0, gl.RGBA32UI], [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24]]) {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, PICK_SIDE, PICK_SIDE);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }

    this.strokes = gl.createVertexArray();
    gl.bindVertexArray(this.strokes);
    this.strokeBuffer = vertexBuffer(gl, new Uint8Array(32), 32, [[0, 4, gl.FLOAT, false, 0], [1, 3, gl.FLOAT, false, 16], [2, 4, gl.UNSIGNED_BYTE, true, 28]]);
    [0, 1, 2].forEach((location) => gl.vertexAttribDivisor(location, 1));
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Drops every mesh, for a new connection. */
  forget() {
    this.#meshes.forEach((mesh) => mesh.dispose());
    this.#meshes.clear();
    this.#picture = null;
  }

  /** @type {(picture: Picture, arrays: Arrays) => void} */
  take(picture, arrays) {
    const {gl} = this;
    for (const number of picture.Dropped ?? []) {
      this.#meshes.get(number)?.dispose();
      this.#meshes.delete(number);
    }
    for (const sent of picture.Meshes ?? []) {
      if (sent.Runs) this.#meshes.set(sent.Number, new Mesh(gl, sent, arrays, this.changed));
      else this.#meshes.get(sent.Number)?.reshape(arrays(sent.Vertices));
    }
    this.rows.fill(arrays(picture.Rows));
    this.bones.fill(arrays(picture.Bones));
    gl.bindBuffer(gl.ARRAY_BUFFER, this.strokeBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, arrays(picture.Strokes), gl.DYNAMIC_DRAW);
    this.#picture = picture;
  }

  /**
   * @param {Camera} camera
   * @param {number} [chosen]  the ID of an entity to light up
   */
  draw(camera, chosen) {
    const {gl, canvas} = this;
    const picture = this.#picture;
    if (!picture) return;
    const density = Math.min(devicePixelRatio, 2);
    const size = [Math.round(camera.width * density), Math.round(camera.height * density)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const origin = vector(picture.Origin);
    const {right, up, back} = camera.axes;
    const grid = 10 ** Math.max(Math.floor(Math.log10(camera.distance / 25)), camera.distance < 1.5 ? -1 : 0);
    const uniforms = {
      ...this.#castShadows(camera, origin),
      uProjection: camera.projection(origin), uEye: subtract(camera.eye, origin), uSun: SUN.back, uSize: size,
      uNear: camera.near, uFocal: camera.focal * density, uDensity: density, uDistance: camera.distance,
      uGrid: grid, uGridShift: [origin[0] % (5 * grid), origin[2] % (5 * grid)], uContour: grid / 2,
      uChosen: chosen === undefined ? 0 : chosen + 1,
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, size[0], size[1]);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#drawMeshes(this.programs.lit, uniforms, (draw) => !draw.Film);

    gl.depthMask(false);
    gl.depthFunc(gl.LEQUAL);
    gl.bindVertexArray(null);
    this.backdrop.use({
      ...UNITS, ...uniforms, uStaged: picture.Base !== null, uFloor: picture.Floor, uBase: (picture.Base ?? 0) - origin[1],
      uRight: add([0, 0, 0], right, camera.width / 2 / camera.focal), uUp: add([0, 0, 0], up, camera.height / 2 / camera.focal),
      uForward: subtract([0, 0, 0], back),
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.#drawOverlays(uniforms, picture.Strokes.Length / 32);
    gl.depthMask(true);
  }

  /** @type {(uniforms: Uniforms, strokes: number) => void} */
  #drawOverlays(uniforms, strokes) {
    const {gl} = this;
    gl.enable(gl.BLEND);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-1, -8);
    this.#drawMeshes(this.programs.lit, uniforms, (draw) => draw.Film);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.bindVertexArray(this.strokes);
    for (const [test, uOpacity] of strokes > 0 ? [[gl.GREATER, 0.33], [gl.LEQUAL, 1]] : []) {
      gl.depthFunc(test);
      this.stroke.use({...uniforms, uOpacity});
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, strokes);
    }
    gl.disable(gl.BLEND);
  }

  /** Draws the shadow map over what the camera is near. It moves by whole texels, so that edges do not crawl. @type {(camera: Camera, origin: Vector) => Uniforms} */
  #castShadows(camera, origin) {
    const {gl} = this;
    const {centre, radius} = camera.subject;
    const wanted = Math.min(camera.distance * Math.max(camera.width / camera.focal, 0.8), 1.3 * (radius + length(subtract(camera.target, centre))));
    const reach = 2 ** (Math.ceil(4 * Math.log2(wanted)) / 4);
    const texel = (2 * reach) / this.shadowSide;
    let middle = subtract(camera.target, origin);
    for (const axis of [SUN.right, SUN.up]) middle = add(middle, axis, -(dot(middle, axis) % texel));
    const uProjection = matrix(middle, [SUN.right, 1 / reach, 0], [SUN.up, 1 / reach, 0], [SUN.back, -0.5 / (reach + radius), 0], [SUN.back, 0, 1]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadows);
    gl.viewport(0, 0, this.shadowSide, this.shadowSide);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#drawMeshes(this.programs.shadow, {uProjection}, (draw) => !draw.Film && !draw.Hollow);
    return {uToShadows: uProjection, uShadowTexel: texel};
  }

  /** @type {(programs: Program[], uniforms: Uniforms, wanted: (draw: Draw) => boolean) => void} */
  #drawMeshes(programs, uniforms, wanted) {
    const {gl} = this;
    programs.forEach((program) => program.use({...UNITS, ...uniforms}));
    for (const draw of this.#picture?.Draws?.filter(wanted) ?? []) {
      const mesh = this.#meshes.get(draw.Mesh);
      if (!mesh) continue;
      const program = programs[Number(mesh.skinned)];
      program.use({uFirst: draw.First, uStride: draw.Stride, uGround: draw.Ground, uFilm: draw.Film});
      if (draw.Hollow) gl.enable(gl.CULL_FACE);
      mesh.draw(program, draw.Count, this.blank);
      gl.disable(gl.CULL_FACE);
    }
  }

  /**
   * Returns the entity nearest to a place in the view, with the point of it that is there; or else only a point of the scenery.
   * @type {(camera: Camera, x: number, y: number) => {id?: number, at: Vector} | undefined}
   */
  pick(camera, x, y) {
    const {gl} = this;
    if (!this.#picture) return undefined;
    const origin = vector(this.#picture.Origin);
    const half = (PICK_SIDE - 1) / 2;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.picks);
    gl.viewport(half - Math.floor(x), half - Math.floor(camera.height - y), camera.width, camera.height);
    gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#drawMeshes(this.programs.pick, {uProjection: camera.projection(origin)}, (draw) => !draw.Film);
    const words = new Uint32Array(4 * PICK_SIDE * PICK_SIDE);
    gl.readPixels(0, 0, PICK_SIDE, PICK_SIDE, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);

    // A pixel's last word is 0 for nothing, 1 for scenery, and else 2 + an ID.
    const whose = (/** @type {number} */ i) => words[4 * i + 3];
    const badness = (/** @type {number} */ i) => Math.hypot((i % PICK_SIDE) - half, Math.floor(i / PICK_SIDE) - half) + (whose(i) > 1 ? 0 : PICK_SIDE);
    const [best] = [...Array(PICK_SIDE * PICK_SIDE).keys()].filter(whose).sort((a, b) => badness(a) - badness(b));
    if (best === undefined) return undefined;
    const [px, py, pz] = new Float32Array(words.buffer, 16 * best, 3);
    return {id: whose(best) > 1 ? whose(best) - 2 : undefined, at: add(origin, [px, py, pz])};
  }
}
