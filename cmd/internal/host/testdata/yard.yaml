# What the programs that drive the C library and the WebAssembly build both play.
vars: {wave: 1}
shapes:
  pen: {box: [4, 2, 4], at: [-6, 0, 6]}
  gate: {box: [1, 2, 4], at: [8, 1, 0]}
terrain: {plane: [20, 20]}
obstacles: [gate]
agents:
  people:
    spawn: {points: [[0, 0, 0], [3, 0, 0]]}
    vars: {health: 100, friend: nobody}
    behaviour:
      needs: [hit]
      states:
        well: {}
        hurt: {steer: [{navigate: [0, 0, -8]}]}
      transitions:
        - {from: well, to: hurt, event: hit, do: [{set: {health: health - event.damage}}]}
bodies:
  crates: {shape: {box: [1, 1, 1], at: [-5, 0.6, -5]}}
soft:
  sheet: {type: cloth, shape: {plane: [1, 1], cells: [2, 2], at: [5, 1, 5]}}
