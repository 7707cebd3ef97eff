# RiMEA test 6: twenty people turn left in a corridor 2 m wide.
duration: 40s
shapes:
  start: {box: [6, 2, 2], at: [-7, 0, 1]}
  outside: {box: [2, 2, 1], at: [1, 0, -11.5]}
terrain:
  - {plane: [12, 2], at: [-4, 0, 1]}
  - {plane: [2, 12], at: [1, 0, -6]}
agents:
  people: {spawn: {in: start, count: 20}, behaviour: leave.fsm.yaml}
measures:
  end: {crossing: {line: [[0, 0, -10], [2, 0, -10]]}}
