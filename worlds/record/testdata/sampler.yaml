# A little of everything that a track holds.
duration: 1s
shapes:
  floor: {plane: [8, 8]}
  door: {box: [0.2, 2, 1], at: [3, 1, 3]}
  hall: {box: [8, 4, 8]}
  tiles: {plane: [2, 2], cells: [3, 3], at: [6, 0, 0]}
terrain: floor
obstacles: [door]
agents:
  people:
    spawn: {points: [[0, 0, 0], [1, 0, 2], [-2, 0, 1]]}
    behaviour:
      states:
        walk: {steer: [{seek: {target: [-3, 0, -3]}}], color: {by: speed, range: [0, 2]}}
        gone: {enter: [despawn]}
      transitions: [{from: walk, to: gone, after: 0.5s, when: index == 0}]
  actors:
    spawn: {points: [[-3, 0, 3], [-1.5, 0, 3]]}
    character: {foot_ik: true}
    look_at: [0, 3, 0]
    behaviour:
      states:
        stand: {clip: idle, enter: [claim: desk]}
        run: {clip: run, steer: [{seek: {target: [-3, 0, 0]}}]}
        down: {enter: [ragdoll]}
      transitions:
        - {from: stand, to: run, after: 0.1s, blend: 1s}
        - {from: run, to: down, after: 0.4s, when: index == 1}
walkers:
  pacs: {surface: tiles, spawn: {count: 2}, hop_time: 0.2s, look: pac}
sand:
  dune: {shape: {plane: [1, 1], cells: [6, 6], at: [-6, 0, 0]}, flatten: 1}
balls:
  rollers: {surface: dune, spawn: {count: 2}, radius: 0.2, dent: {radius: 0.1, depth: 0.02}}
bodies:
  slab: {shape: {box: [1, 0.3, 1], at: [2, 0.6, -2], rotate: [20, 0, 0]}, fracture: {chunks: 2, fragments: 4}}
soft:
  flag: {type: cloth, shape: {plane: [1, 1], cells: [3, 3], at: [0, 3, -3]}}
  rope: {type: string, shape: {line: [[2, 3, 0], [3, 3, 0]], segments: 3}}
  clay: {type: solid, shape: {box: [0.4, 0.4, 0.4], at: [2, 1, 2]}, cell_size: 0.4, stretch: {stiffness: 2e4, plastic: {threshold: 0.05}}}
constraints:
  hoist: {type: pin, of: flag, where: x < -0.49}
  hook: {type: attach, of: rope, to: door, where: index == 0}
zones:
  mud: {shape: {box: [1, 1, 1], at: [-1, 0, -1]}, speed_scale: 0.5}
places:
  desk: {points: [[-3, 0, 0]]}
measures:
  crowding: {density: hall}
timeline:
  - {time: 0.3s, configure: {shapes.door.enabled: false}}
  - {time: 0.7s, spawn: {group: people, points: [[2, 0, 2]]}}
