# A very little of every kind of state, for forging snapshots.
substeps: 2
vars: {wave: 0, den: hall}
shapes:
  gate: {box: [0.2, 2, 2], at: [0, 1, 0]}
  hall: {box: [3, 2, 6], at: [-2, 0, 0]}
  ring: {line: [[-3, 0, -3], [3, 0, -3], [3, 0, 3]]}
terrain: {plane: [8, 8]}
obstacles: [gate, crates]
zones: {mud: {shape: hall, cost: 2}}
places:
  desk: {points: [[3, 0, 0]], queue: {line: [[2.5, 0, 0], [1, 0, 0]]}}
measures:
  stay: {time_in: walk}
  crowding: {density: hall}
agents:
  people:
    spawn: {in: hall, count: 30, rate: 15}
    behaviour:
      vars: {home: hall, kin: people}
      states:
        out:
          states:
            walk: {enter: [{claim: desk}, {send: {event: hello, with: {size: 2}}}], steer: [{navigate: slot}]}
        roam: {enter: [release], steer: [{navigate: home}]}
      transitions: [{from: out, to: roam, event: hello, delay: 0.23s}]
  actors:
    spawn: {points: [[-3, 0, -3], [1.5, 0, 3]]}
    character: {foot_ik: true}
    look_at: [0, 3, 0]
    behaviour:
      states:
        stand: {clip: idle}
        run: {clip: run, steer: [{path: {along: ring}}]}
        down: {enter: [ragdoll]}
      transitions:
        - {from: stand, to: run, after: 0.1s, blend: 1s}
        - {from: run, to: down, after: 0.1s, when: index == 1}
sand:
  dune: {shape: {plane: [2, 2], cells: 3, at: [20, 0, 0]}, flatten: 1}
walkers:
  pacs: {surface: dune, spawn: {count: 2}, hop_time: 0.12s}
balls:
  marbles: {surface: {sphere: 1, cells: [6, 4], at: [30, 0, 0]}, spawn: {count: 2}, radius: 0.2, dent: {}}
  rollers: {surface: dune, spawn: {count: 1}, radius: 0.2}
bodies:
  crates: {shape: {box: [0.3, 0.3, 0.3]}, spawn: {at: [2, 0.15, 2]}}
  slab: {shape: {box: [1, 0.3, 1], at: [2, 0.2, -2]}, fracture: {chunks: 2, fragments: 4}}
soft:
  rope: {type: string, shape: {line: [[2, 1, 2], [2, 0.3, 2]], segments: 2}}
  flag: {type: cloth, shape: {plane: [1, 1], cells: 2, at: [0, 0.3, -3]}}
  patch: {type: cloth, shape: {plane: [1, 1], cells: 1, at: [0, 0.35, -3]}}
constraints:
  top: {type: pin, of: rope, where: index == 0}
  hook: {type: attach, of: rope, where: index == 2, to: crates, stiffness: 1}
  seam: {type: stitch, of: patch, to: flag}
timeline:
  - {time: 0.1s, configure: {agents.people.preferred_speed: 2..3, vars.wave: 5}, over: 2s}
  - {time: 0.37s, configure: {shapes.gate.enabled: false}}
