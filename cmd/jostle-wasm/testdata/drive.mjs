// Tests the WebAssembly build as a game would use it. .ci/hosts runs it under Node.

/** @typedef {Awaited<ReturnType<typeof import('../jostle.mjs').start>>} Jostle */

/** @param {unknown} got @param {unknown} wanted */
function same(got, wanted) {
  if (String(got) !== String(wanted)) throw new Error(`got ${got}, wanted ${wanted}`);
}

/** @param {() => unknown} call @param {string} code @param {string} words */
function refused(call, code, words) {
  try {
    call();
  } catch (error) {
    const refusal = /** @type {import('../jostle.mjs').JostleError} */ (error);
    if (refusal.code === code && refusal.message.includes(words)) return;
    throw error;
  }
  throw new Error(`this was not refused: ${call}`);
}

/** @param {import('../jostle.mjs').World} world @param {number} ticks */
function run(world, ticks) {
  while (ticks-- > 0) world.step();
  return world.hash();
}

/** @typedef {() => import('../jostle.mjs').World} Load */

/** drive.c gives the same commands. @param {Load} load */
function play(load) {
  const w = load();
  const [first, second] = w.members('people');
  w.record();
  w.send('hit', {group: 'people', within: 1}, {damage: 30});
  w.spawn('crates', {x: -5, y: 0.55, z: 0}, {velocity: {x: 0, y: -3, z: 0}});
  w.scatter('people', 3, 'pen');
  w.set(first, 'friend', second);
  w.configure('vars.wave', 2, 0.1);
  w.configure('shapes.gate.enabled', false);
  w.setCosts(-1, -4, 2, [5, 5, Infinity, 1]);
  w.step();
  same(w.events().map((e) => e.kind), 'spawned,spawned,spawned,spawned,transitioned,struck');
  same(w.events()[4].entity === first, true);
  same(w.events('struck', 'broke').map((e) => [typeof e.other.entity, e.group, e.impulse > 1000]), ['bigint', 'crates', true]);
  same(w.readNumbers('health', [first, second, 0n]), [70, 100, NaN]);
  same(w.readEntities('friend', [first]), second);
  w.despawn(second);
  const hash = run(w, 29);
  refused(() => w.poses([first, second]), 'no entity', 'at index 1');
  return {hash, recording: w.stopRecording()};
}

/** @param {Load} load */
function reads(load) {
  const w = load();
  const [, person] = w.members('people'), [crate] = w.members('crates'), from = {x: 1, y: 1, z: 0}, to = {x: 9, y: 1, z: 0};
  same([w.groups()[0], w.describe(person).state, w.boneNames(person)[0], w.warnings().length], ['people', 'well', 'hips', 0]);
  same(w.bones(person).length, 7 * w.boneNames(person).length);
  same(w.readVectors('position', w.members('people').subarray(1)), [3, 0, 0]);
  same(w.poses([crate]).map((x) => Math.round(x * 10)), [-50, 6, -50, 0, 0, 0, 10]);
  same([w.mesh(crate).vertices.length, w.mesh(0n).triangles.length], [3 * 8, 3 * 14]);
  same([w.ray(from, to)?.entity, w.ray(from, to, {ignore: person})?.shape, w.ray(from, to, {groups: [], noScenery: true})], [person, 'gate', undefined]);
  same(w.overlap(from, 30, {groups: ['crates'], noScenery: true}).map((h) => h.entity), crate);
  same([w.pace(0.05).ticks, w.clock().tickRate], [1, 30]);
}

/** @param {Load} load */
function rollsBack(load) {
  const w = load(), peer = load();
  run(w, 5);
  peer.restore(w.snapshot());
  w.send('hit');
  const commands = w.withdraw();
  w.queue(commands);
  peer.queue(commands);
  same(run(w, 5), run(peer, 5));
  same(peer.readNumbers("state == 'hurt'", peer.members('people')), [1, 1]);
}

/** @param {Load} load */
function refuses(load) {
  const w = load(), wrong = /** @type {any} */ ([1, 2, 3]);
  refused(() => w.members('peple'), 'failed', 'people');
  refused(() => w.events(/** @type {any} */ ('hit')), 'failed', 'no kind');
  refused(() => w.configure('vars.wave', NaN), 'failed', 'finite');
  refused(() => w.spawn('people', wrong), 'failed', 'finite');
  refused(() => w.despawn(wrong), 'failed', 'arguments');
  refused(() => w.restore(wrong), 'failed', 'Uint8Array');
  refused(() => w.despawn(2n ** 64n - 1n), 'no entity', 'not alive');
  w.close();
  refused(() => w.step(), 'no world', 'handle');
}

/** Returns the two hashes that drive.c prints, and a recording. @param {Jostle} jostle @param {string} scene Its text. */
export function drive(jostle, scene) {
  const load = () => jostle.load('yard.yaml', {files: {'yard.yaml': scene}});
  refused(() => jostle.load('seige'), 'failed', 'siege');
  reads(load);
  rollsBack(load);
  refuses(load);
  const {hash, recording} = play(load);
  return {hashes: `${run(jostle.load('siege'), 45)} ${hash}`, recording};
}
