# Flow through a bottleneck, as Seyfried et al. set it up: 60 people at 3.3 per m², 3 m before a passage 2.8 m long.
duration: 120s
shapes:
  room: {plane: [12, 4], at: [-6, 0, 0]}
  passage: {plane: [1, 1], scale: [2.8, 1, 1], at: [1.4, 0, 0]}
  yard: {plane: [8, 8], at: [6.8, 0, 0]}
  start: {box: [4.5, 2, 4], at: [-5.25, 0, 0]}
  outside: {box: [1, 2, 8], at: [7, 0, 0]}
terrain: [room, passage, yard]
agents:
  people: {spawn: {in: start, count: 60}, behaviour: leave.fsm.yaml}
measures:
  door: {crossing: {line: [[0.2, 0, -2], [0.2, 0, 2]]}}
