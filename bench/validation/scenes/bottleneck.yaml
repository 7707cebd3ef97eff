# RiMEA test 12: 150 people cross two rooms. A corridor 1 m wide joins them, and the second has a door as wide.
duration: 200s
shapes:
  start: {box: [5, 2, 10], at: [-7.5, 0, 0]}
  outside: {box: [1, 2, 10], at: [19, 0, 0]}
terrain:
  - {plane: [10, 10], at: [-5, 0, 0]}
  - {plane: [5, 1], at: [2.5, 0, 0]}
  - {plane: [10, 10], at: [10, 0, 0]}
  - {plane: [0.2, 1], at: [15.1, 0, 0]}
  - {plane: [5, 10], at: [17.7, 0, 0]}
agents:
  people: {spawn: {in: start, count: 150}, behaviour: leave.fsm.yaml}
measures:
  first: {density: {box: [2, 2, 3], at: [-1, 0, 0]}, from: 30s, until: 80s}
  second: {density: {box: [2, 2, 3], at: [14, 0, 0]}, from: 30s, until: 80s}
  door: {crossing: {line: [[15.1, 0, -0.5], [15.1, 0, 0.5]]}}
