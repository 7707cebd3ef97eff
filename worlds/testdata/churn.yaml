# Members of every kind come and go for ever, and their number stays small.
substeps: 1
shapes:
  gate: {box: [0.2, 2, 2], at: [0, 1, 0]}
  hall: {box: [3, 2, 6], at: [-2, 0, 0]}
terrain: {plane: [8, 8]}
obstacles: [gate]
places:
  desk: {points: [[3, 0, 0]]}
measures:
  stay: {time_in: walk}
agents:
  people:
    spawn: {in: hall, rate: 2}
    behaviour:
      states:
        walk: {enter: [{claim: desk}], steer: [{navigate: slot}]}
        roam: {enter: [release], steer: [{navigate: "[sin(id), 0, 3 * cos(id)]"}]}
        gone: {enter: [{send: {event: bye, within: 3}}, {join: leavers}]}
      transitions:
        - {from: walk, to: roam, after: 0.5s..1s}
        - {from: roam, to: gone, after: 0.5s}
        - {from: roam, to: gone, event: bye, delay: 0.1s}
  leavers:
    behaviour:
      states: {stand: {}, fall: {enter: [ragdoll]}, gone: {enter: [despawn]}}
      transitions:
        - {from: stand, to: {fall: 1, gone: 9}, after: 0.1s}
        - {from: fall, to: gone, after: 0.1s}
sand:
  dune: {shape: {plane: [4, 4], cells: 6, at: [20, 0, 0]}}
walkers:
  pacs:
    surface: dune
    spawn: {rate: 3}
    hop_time: 0.2s
    behaviour: &brief
      states: {here: {}, gone: {enter: [despawn]}}
      transitions: [{from: here, to: gone, after: 0.5s..1s}]
balls:
  marbles: {surface: dune, spawn: {rate: 3}, dent: {}, behaviour: *brief}
bodies:
  crates: {shape: {box: [0.3, 0.3, 0.3]}, spawn: {at: [2, 0.5, 2], rate: 2}, behaviour: *brief}
soft:
  rope: {type: string, shape: {line: [[2, 1.5, 2], [2, 0.5, 2]], segments: 2}}
constraints:
  top: {type: pin, of: rope, where: index == 0}
  hook: {type: attach, of: rope, where: index == 2, to: crates, stiffness: 1, create: {}, behaviour: *brief}
timeline:
  - {time: 1s, every: 4s, configure: {shapes.gate.enabled: false}}
  - {time: 3s, every: 4s, configure: {shapes.gate.enabled: true}}
