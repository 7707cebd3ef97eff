// The few WebGL objects that the renderer is made of.

/** @typedef {Record<string, number | boolean | number[] | Float32Array>} Uniforms */

export class Program {
  /** @type {Map<string, {location: WebGLUniformLocation?, type: number}>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [];
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      logs.push(gl.getShaderInfoLog(shader));
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) throw new Error(logs.join('') + gl.getProgramInfoLog(this.program));
    for (let i = 0; i < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); i++) {
      const {name, type} = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(this.program, i));
      this.#uniforms.set(name, {location: gl.getUniformLocation(this.program, name), type});
    }
  }

  /** Draws with it from now on, and sets those of some uniforms that it has. @param {Uniforms} values */
  use(values) {
    const {gl} = this;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(values)) {
      const {location, type} = this.#uniforms.get(name) ?? {};
      if (!location) continue;
      if (typeof value !== 'object') {
        if (type === gl.FLOAT) gl.uniform1f(location, Number(value));
        else if (type === gl.UNSIGNED_INT) gl.uniform1ui(location, Number(value));
        else gl.uniform1i(location, Number(value));
      } else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else gl.uniform2fv(location, value);
    }
  }
}

/** The texture unit of each sampler. */
export const UNITS = {uImage: 0, uRows: 1, uBones: 2, uShadows: 3};

/**
 * Makes a texture, which stays bound to its unit.
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {number} filter
 */
export function texture(gl, unit, filter) {
  const made = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, made);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return made;
}

/** An array that shaders read by number, 16 bytes at a time. */
export class Table {
  static WIDTH = 2048;
  #lines = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} unit
   */
  constructor(gl, unit) {
    this.gl = gl;
    this.unit = unit;
    texture(gl, unit, gl.NEAREST);
    this.fill(new Uint8Array(16));
  }

  /** @param {Uint8Array} bytes */
  fill(bytes) {
    const {gl} = this;
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const [whole, rest] = [Math.floor(words.length / 4 / Table.WIDTH), (words.length / 4) % Table.WIDTH];
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    if (whole >= this.#lines) {
      this.#lines = Math.min(Math.ceil(1.5 * (whole + 1)), gl.getParameter(gl.MAX_TEXTURE_SIZE));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, Table.WIDTH, this.#lines, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
    }
    if (whole > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, Table.WIDTH, whole, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, 0);
    if (rest > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, whole, rest, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, 4 * whole * Table.WIDTH);
  }
}

/**
 * Makes a buffer of the bound vertex array.
 * @param {WebGL2RenderingContext} gl
 * @param {Uint8Array} bytes
 * @param {number} stride
 * @param {[location: number, size: number, type: number, normalised: boolean, offset: number][]} attributes
 */
export function vertexBuffer(gl, bytes, stride, attributes) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
  for (const [location, size, type, normalised, offset] of attributes) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, type, normalised, stride, offset);
  }
  return buffer;
}
