# The steering forces, spawning and configuring that the built-in scenes leave out.
vars: {wave: 0}
shapes:
  ring: {line: [[-8, 0, -8], [8, 0, -8], [8, 0, 8], [-8, 0, 8], [-8, 0, -8]]}
  door: {box: [0.3, 2, 6], at: [0, 1, 0], enabled: false}
  hill: {torus: [4, 1.5], cells: [40, 16], at: [0, 20, 0], paint: {height: y - 20}}
terrain: {plane: [30, 30], cells: 30, displace: noise(position / 6)}
obstacles: [door]
agents:
  flock:
    spawn: {count: 150}
    steer: [separate, align, cohere, {avoid: {of: patrol}}, obstacle, {wander: {weight: 0.5}}]
  patrol:
    spawn: {at: [-8, 0, -8], rate: 10, count: 30}
    steer:
      - path: {along: ring, max_offset: 1.5}
walkers:
  climbers:
    surface: hill
    spawn: {share: 0.3}
    hop_time: 0.2s..0.4s
    steer:
      - seek: {target: nearest(marbles), weight: height > 0}
balls:
  marbles:
    surface: hill
    spawn: {count: 40}
    radius: 0.1..0.4
    force: [0, -1, 0]
    dent: {}
timeline:
  - {time: 1s, configure: {shapes.door.enabled: true}}
  - {time: 2s, configure: {agents.flock.preferred_speed: 2..3, vars.wave: 5}, over: 2s}
  - {time: 1s, every: 1s, spawn: {group: climbers, count: 1 + wave}}
