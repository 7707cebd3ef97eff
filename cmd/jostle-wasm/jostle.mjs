// Jostle for pages, workers and Node 20. Keep it beside jostle.wasm and wasm_exec.js.
// Each method does what the function of that name in jostle.h does.
import './wasm_exec.js';

/** @typedef {bigint} Entity A handle. 0n is the scene, its scenery, or nobody. */
/** @typedef {BigUint64Array | Entity[]} Entities */
/** @typedef {{x: number, y: number, z: number}} Vector */
/** @typedef {number | boolean | string | Entity | Vector | (Vector & {w: number})} Value */
/** @typedef {{entity?: Entity, group?: string, within?: number, at?: Vector}} Audience Each part narrows it. */
/** @typedef {{groups?: string[], ignore?: Entity, noScenery?: boolean}} Filter */
/** @typedef {{entity: Entity, shape: string}} Thing */
/** @typedef {Thing & {at: Vector, normal: Vector, distance: number}} Hit */
/** @typedef {'spawned' | 'despawned' | 'joined' | 'transitioned' | 'restored' | 'broke' | 'reloaded' | 'activated' | 'refused' | 'struck'} Kind */
/**
 * @typedef {{kind: Kind, entity: Entity, id: number, at: Vector, group: string, from: string, to: string, cause: string,
 *   other: Thing, normal: Vector, impulse: number}} WorldEvent
 */
/** @typedef {(method: string, request?: object, ...arrays: ArrayBufferView[]) => any} Call */

export class JostleError extends Error {
  /** @param {string} message @param {'failed' | 'no world' | 'no entity' | 'internal'} code */
  constructor(message, code) {
    super(message);
    this.name = 'JostleError';
    this.code = code;
  }
}

/**
 * Starts the module.
 * @param {BufferSource | Response | Promise<Response>} [wasm] By default, jostle.wasm is fetched from beside this file.
 */
export async function start(wasm = fetch(new URL('jostle.wasm', import.meta.url))) {
  const source = await wasm;
  if (source instanceof Response && !source.ok) throw new JostleError(`fetching ${source.url}: status ${source.status}`, 'failed');
  const scope = /** @type {any} */ (globalThis);
  const go = new scope.Go();
  const {instance} = await WebAssembly.instantiate(source instanceof Response ? await source.arrayBuffer() : source, go.importObject);
  /** @type {Function} */
  const raw = await new Promise((resolve, reject) => {
    scope.jostleStarted = resolve;
    go.run(instance).then(() => reject(new JostleError('the module has stopped', 'internal')), reject);
    delete scope.jostleStarted; // Go has called it by now
  });

  /** @param {number} handle @returns {Call} */
  const caller = (handle) => (method, request = {}, ...arrays) => {
    const {value, error, code} = raw(method, handle, encode(request), ...arrays.map(bytesOf));
    if (error !== undefined) throw new JostleError(error, code);
    return value;
  };

  return {
    /**
     * Loads one of the files, or else a built-in scene.
     * @param {string} scene
     * @param {{files?: Record<string, string | Uint8Array>, set?: string[]}} [options] `set` holds overrides, as PATH=VALUE.
     */
    load(scene, {files = {}, set} = {}) {
      const contents = Object.values(files).map((file) => (typeof file === 'string' ? new TextEncoder().encode(file) : file));
      return new World(caller(caller(0)('load', {name: scene, set, files: Object.keys(files)}, ...contents)));
    },
  };
}

/** A running scene. Close it, or its memory is never freed. */
export class World {
  #call;

  /** @param {Call} call */
  constructor(call) { this.#call = call; }

  close() { this.#call('close'); }
  step() { this.#call('step'); }
  /** Step `ticks` times for a frame that took so long, and draw at `alpha`. @param {number} seconds @returns {{ticks: number, alpha: number}} */
  pace(seconds) { return this.#call('pace', {number: seconds}); }
  /** @returns {{tick: number, tickRate: number, duration: number}} */
  clock() { return this.#call('clock'); }
  /** @returns {string} 16 hex digits. */
  hash() { return this.#call('hash'); }
  /** @returns {string[]} */
  warnings() { return this.#call('warnings'); }

  /** @param {string} event @param {Audience} [to] @param {Record<string, Value>} [values] */
  send(event, to, values) { this.#call('send', {name: event, audience: to, with: tagAll(values)}); }
  /** @param {string} group @param {Vector} at @param {Record<string, Value>} [values] */
  spawn(group, at, values) { this.#call('spawn', {name: group, at: point(at), with: tagAll(values)}); }
  /** @param {string} group @param {number} count @param {string} [shape] */
  scatter(group, count, shape) { this.#call('scatter', {name: group, count, in: shape}); }
  /** @param {Entity} entity */
  despawn(entity) { this.#call('despawn', {entity}); }
  /** @param {Entity} entity @param {string} name @param {Value} value */
  set(entity, name, value) { this.#call('set', {entity, name, value: tag(value)}); }
  /** @param {string} path @param {Value} value */
  configure(path, value, seconds = 0) { this.#call('configure', {name: path, value: tag(value), number: seconds}); }
  /** @param {number} x @param {number} y @param {number} columns @param {ArrayLike<number>} costs */
  setCosts(x, y, columns, costs) { this.#call('setCosts', {x, y, columns}, Float32Array.from(costs)); }
  withdraw() { return new Uint8Array(this.#call('withdraw')); }
  /** @param {Uint8Array} commands */
  queue(commands) { this.#call('queue', {}, commands); }

  /** Those of some kinds, or else all. @param {...Kind} kinds @returns {WorldEvent[]} */
  events(...kinds) { return this.#call('events', {kinds}).map((/** @type {any} */ e) => ({...revive(e), other: revive(e.other)})); }
  /** @param {Vector} from @param {Vector} to @param {Filter} [among] @returns {Hit | undefined} */
  ray(from, to, among) { return this.#call('ray', {from: point(from), to: point(to), among}).map(revive)[0]; }
  /** @param {Vector} centre @param {number} radius @param {Filter} [among] @returns {Hit[]} */
  overlap(centre, radius, among) { return this.#call('overlap', {at: point(centre), number: radius, among}).map(revive); }

  /** @returns {string[]} */
  groups() { return this.#call('groups'); }
  /** @param {string} group */
  members(group) { return new BigUint64Array(this.#call('members', {name: group})); }
  /** @param {Entity} entity @returns {{group: string, state: string}} */
  describe(entity) { return this.#call('describe', {entity}); }
  /** Seven numbers for each: x, y, z, and a quaternion's x, y, z, w. @param {Entities} entities */
  poses(entities, alpha = 1) { return new Float64Array(this.#call('poses', {number: alpha}, packed(entities))); }
  /** @param {string} expression @param {Entities} entities */
  readNumbers(expression, entities) { return new Float64Array(this.#call('numbers', {name: expression}, packed(entities))); }
  /** Three numbers for each. @param {string} expression @param {Entities} entities */
  readVectors(expression, entities) { return new Float64Array(this.#call('vectors', {name: expression}, packed(entities))); }
  /** @param {string} expression @param {Entities} entities */
  readEntities(expression, entities) { return new BigUint64Array(this.#call('entities', {name: expression}, packed(entities))); }
  /** Three numbers for each vertex and triangle. @param {Entity} entity */
  mesh(entity) {
    const {vertices, triangles} = this.#call('mesh', {entity});
    return {vertices: new Float64Array(vertices), triangles: new Uint32Array(triangles)};
  }
  /** Seven numbers for each, as for poses. @param {Entity} agent */
  bones(agent) { return new Float64Array(this.#call('bones', {entity: agent})); }
  /** @param {Entity} agent @returns {string[]} */
  boneNames(agent) { return this.#call('boneNames', {entity: agent}); }

  snapshot() { return new Uint8Array(this.#call('snapshot')); }
  /** @param {Uint8Array} snapshot */
  restore(snapshot) { this.#call('restore', {}, snapshot); }
  /** Records into memory, from this tick on. */
  record() { this.#call('record'); }
  /** Returns the bytes of a .jrec file. */
  stopRecording() { return new Uint8Array(this.#call('stopRecording')); }
}

/** JSON, with a BigInt as all its digits, and no NaN passed off as null. @param {unknown} value @returns {string} */
function encode(value) {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new JostleError(`a number must be finite, not ${value}`, 'failed');
  if (Array.isArray(value)) return `[${value.map(encode)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${encode(item)}`)}}`;
}

/** @param {ArrayBufferView} array */
function bytesOf(array) {
  if (!ArrayBuffer.isView(array)) throw new JostleError('bytes must be in a Uint8Array', 'failed');
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** It reads getters too, as a scene graph's vectors may have. @param {Vector} v */
const point = (v) => ({x: v?.x ?? NaN, y: v?.y ?? NaN, z: v?.z ?? NaN});

/** @param {Value} value */
function tag(value) {
  if (typeof value === 'bigint') return {entity: value};
  return typeof value === 'object' ? {...point(value), w: /** @type {{w?: number}} */ (value)?.w} : value;
}

/** @param {Record<string, Value>} values */
const tagAll = (values = {}) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, tag(value)]));

/** @param {Entities} entities */
const packed = (entities) => (entities instanceof BigUint64Array ? entities : BigUint64Array.from(entities));

/** @param {any} thing */
const revive = (thing) => ({...thing, entity: BigInt(thing.entity)});
