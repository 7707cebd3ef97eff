# A walled yard with a gate in each side, through which the waves come.
vars: {wave: 0}

shapes:
  west: {box: [2, 2, 24], at: [-23, 0, 0]}
  east: {box: [2, 2, 24], at: [23, 0, 0]}

terrain: {plane: [48, 30], color: '#2b3029'}
obstacles:
  - barricades
  - &wall {box: [0.6, 2, 12.5], at: [-20, 1, -8.75], color: '#6d7078'}
  - {<<: *wall, at: [-20, 1, 8.75]}
  - {<<: *wall, at: [20, 1, -8.75]}
  - {<<: *wall, at: [20, 1, 8.75]}
  - &shed {box: [6, 3, 4], at: [-10, 1.5, -7], color: '#59504a'}
  - {<<: *shed, at: [10, 1.5, 6], rotate: [0, 25, 0]}
  - {<<: *shed, at: [9, 1.5, -8], rotate: [0, 90, 0]}
  - {cylinder: [1.8, 3], at: [-8, 1.5, 7], color: '#56626b'}

agents:
  player:
    spawn: {points: [[0, 0, 0]]}
    radius: 0.35
    max_speed: 5
    max_force: 60
    max_turn_rate: 2000
    avoidance: false
    push: 4
    behaviour: player.fsm.yaml
  zombies:
    radius: 0.28..0.36
    preferred_speed: (1.3..2.4) + wave / 10
    avoidance: false
    behaviour: zombie.fsm.yaml

bodies:
  barricades:
    shape: {box: [1, 1.6, 1]}
    motion: static
    spawn: {count: 0}
    behaviour: barricade.fsm.yaml
  splinters:
    shape: {box: [0.5, 0.1, 0.12]}
    spawn: {count: 0}
    velocity: '[random(-3, 3), random(1, 4), random(-3, 3)]'
    spin: '[0, random(-600, 600), 0]'
    color: '#b08a4e'
    behaviour:
      states: {fly: {}, gone: {enter: [despawn]}}
      transitions: [{from: fly, to: gone, after: 2s..3s}]

timeline:
  - {time: 2s, every: 1s, when: count(zombies) == 0, set: {wave: wave + 1}, spawn: {group: zombies, in: west, count: 8 * wave}}
  - {time: 2s, every: 1s, when: count(zombies) == 0, spawn: {group: zombies, in: east, count: 6 * wave}}
