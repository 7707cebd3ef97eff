# RiMEA test 9: a thousand people leave a hall of 30 by 20 m by four doors of 1 m. With `shapes.shutter.enabled`, by two.
duration: 400s
shapes:
  hall: {plane: [30, 20]}
  start: {box: [26, 2, 16]}
  north: {box: [30, 2, 1], at: [0, 0, -13]}
  south: {box: [30, 2, 1], at: [0, 0, 13]}
  shutter: {box: [30, 3, 0.2], at: [0, 1.5, -10.1], enabled: false}
terrain:
  - hall
  - {plane: [1, 0.2], at: [-8, 0, -10.1]}
  - {plane: [1, 0.2], at: [8, 0, -10.1]}
  - {plane: [1, 0.2], at: [-8, 0, 10.1]}
  - {plane: [1, 0.2], at: [8, 0, 10.1]}
  - {plane: [30, 4], at: [0, 0, -12.2]}
  - {plane: [30, 4], at: [0, 0, 12.2]}
obstacles: shutter
agents:
  people:
    spawn: {in: start, count: 1000}
    behaviour:
      states:
        leave: {steer: [{navigate: {target: [north, south]}}]}
        gone: {enter: [despawn]}
      transitions:
        - {from: leave, to: gone, when: arrived}
measures:
  doors: {crossing: {line: [[-16, 0, -10.1], [16, 0, -10.1], [16, 0, 10.1], [-16, 0, 10.1]]}}
