import {texture, UNITS, vertexBuffer} from './gl.js';

/** @import * as protocol from '../protocol.js' */

/** A mesh on the graphics card. Its layout is that of raster.Vertex and raster.Rigging. */
export class Mesh {
  /** @type {WebGLTexture[]} */
  #textures = [];
  #disposed = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {protocol.Mesh} sent
   * @param {protocol.Arrays} arrays
   * @param {() => void} changed  called when an image has been decoded
   */
  constructor(gl, sent, arrays, changed) {
    this.gl = gl;
    this.runs = sent.Runs ?? [];
    this.skinned = sent.Riggings.Length > 0;
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    this.buffers = [vertexBuffer(gl, arrays(sent.Vertices), 28, [
      [0, 3, gl.FLOAT, false, 0], [1, 4, gl.SHORT, false, 12], [2, 4, gl.UNSIGNED_BYTE, true, 20], [3, 4, gl.UNSIGNED_BYTE, false, 24],
    ]), gl.createBuffer()];
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers[1]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, arrays(sent.Indices), gl.STATIC_DRAW);
    if (this.skinned) {
      this.buffers.push(vertexBuffer(gl, arrays(sent.Riggings), 24, [
        [4, 4, gl.UNSIGNED_SHORT, false, 0], [5, 4, gl.UNSIGNED_SHORT, true, 8], [6, 2, gl.FLOAT, false, 16],
      ]));
    }
    // An image that cannot be decoded leaves its parts in their plain colours.
    sent.Textures?.forEach((image, i) => this.#decode(i, arrays(image.Image), image.Wrap).then(changed, () => {}));
  }

  /** @type {(place: number, file: Uint8Array<ArrayBuffer>, wrap: number[]) => Promise<void>} */
  async #decode(place, file, wrap) {
    const {gl} = this;
    const image = await createImageBitmap(new Blob([file]), {premultiplyAlpha: 'none', colorSpaceConversion: 'none'});
    if (this.#disposed) return;
    const modes = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT];
    this.#textures[place] = texture(gl, UNITS.uImage, gl.LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, modes[wrap[0]] ?? gl.REPEAT);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, modes[wrap[1]] ?? gl.REPEAT);
  }

  /** @param {Uint8Array} vertices */
  reshape(vertices) {
    const {gl} = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.DYNAMIC_DRAW);
  }

  /**
   * @param {import('./gl.js').Program} program
   * @param {number} instances
   * @param {WebGLTexture} blank  for the runs that have no image
   */
  draw(program, instances, blank) {
    const {gl} = this;
    gl.bindVertexArray(this.array);
    gl.activeTexture(gl.TEXTURE0 + UNITS.uImage);
    for (const run of this.runs) {
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[run.Texture] ?? blank);
      program.use({uCutoff: run.Cutoff, uLines: run.Lines});
      gl.drawElementsInstanced(run.Lines ? gl.LINES : gl.TRIANGLES, run.Count, gl.UNSIGNED_INT, 4 * run.First, instances);
    }
  }

  dispose() {
    this.#disposed = true;
    this.gl.deleteVertexArray(this.array);
    this.buffers.forEach((buffer) => this.gl.deleteBuffer(buffer));
    this.#textures.forEach((image) => this.gl.deleteTexture(image));
  }
}
