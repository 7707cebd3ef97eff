# Speed by density: a corridor so long that its ends are not felt in the middle. 480 people make 1 per m².
duration: 40s
vars: {oncoming: 0}   # the share who walk the other way
shapes:
  floor: {plane: [240, 4]}
  start: {box: [120, 2, 4]}
terrain: floor
agents:
  people:
    spawn: {in: start, count: 480}
    vars: {goal: '[random() < oncoming ? -119 : 119, 0, z]'}
    steer: [{navigate: {target: goal}}]
measures:
  middle: {crossing: {line: [[0, 0, -2], [0, 0, 2]]}, from: 20s}
  crowding: {density: {box: [10, 2, 4]}, from: 20s}
