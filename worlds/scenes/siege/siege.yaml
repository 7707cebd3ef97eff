# A boulder bursts through a wall and its banner. Those who are hit fall, and the rest flee through the breach.
# yaml-language-server: $schema=scene.schema.json
seed: 1
duration: 9s
substeps: 5

shapes:
  # Two halves of one disc.
  yard: {cylinder: [15, 0.8], at: [0, -0.4, 0], displace: '[0, 0, max(-z, 0)]', color: '#dccfb2'}
  field: {cylinder: [15, 0.8], at: [0, -0.4, 0], displace: '[0, 0, min(-z, 0)]', color: '#9dbb7c'}
  square: {cylinder: [1, 2], scale: [10.5, 1, 4.2], at: [0, 0, 6.6]}
  safety: {box: [30, 2, 6], at: [0, 0, -13]}
  rent:   # where the banner will tear
    line: [[0, 5.4, 0.7], [0, 1.5, 0.7]]
    segments: 20
    displace: '[0.3 * sin(y * 200), 0, 0]'

terrain: [yard, field]
obstacles:
  - wall.chunks   # people go round what still stands, and kick their way through the rest
  - boulder
  - &rampart {file: wall.obj, scale: [0.92, 1, 0.7], at: [-10.8, 0, 0], color: &stone '#b9b2a4'}
  - {<<: *rampart, at: [10.8, 0, 0]}
  - &tower {box: [2.2, 6, 2.2], at: [-5.62, 3, 0], color: *stone}
  - {<<: *tower, at: [5.62, 3, 0]}
  - &roof {hull: [[-1.5, 0, -1.5], [1.5, 0, -1.5], [1.5, 0, 1.5], [-1.5, 0, 1.5], [0, 1.7, 0]], at: [-5.62, 6, 0], color: '#4f6584'}
  - {<<: *roof, at: [5.62, 6, 0]}
  - {cylinder: [0.05, 9.1], cells: [6, 1], rotate: [0, 0, 90], at: [0, 5.33, 0.7], color: &wood '#6b5238'}
  - {torus: [14.7, 0.3], cells: [52, 6], scale: [1, 2.4, 1], color: *stone}
  # Trees.
  - &trunk {cylinder: [0.2, 2.4], cells: [8, 1], at: [-11.5, 1.2, -5], color: *wood}
  - &crown {sphere: 1.5, cells: [12, 6], at: [-11.5, 3.6, -5], color: '#6f9e5a'}
  - {<<: *trunk, at: [11.5, 1.2, -6]}
  - {<<: *crown, at: [11.5, 3.6, -6]}

zones:
  rubble: {shape: {box: [6.5, 2, 11], at: [0, 0, 8]}, cost: 8}

bodies:
  wall:
    shape: {file: wall.obj, scale: [1, 1, 0.7], color: *stone}
    density: 1500
    fracture: {chunks: 10, fragments: 260, inner_color: '#a8937a'}
    activation: {threshold: 0.05..0.2, impulse: 2000}
    behaviour:   # it shatters just ahead of the boulder, and further off it parts along its cracks
      states:
        sound: {}
        shattered: {enter: [activate]}
      transitions:
        - {from: sound, to: shattered, when: distance(nearest(boulder)) < 3.1}
  boulder:
    shape: {sphere: 1.3, at: [0, 1.5, -13], color: '#3d3a38'}
    density: 7800
    velocity: [0, 4.2, 15]
    behaviour:
      states:
        fly: {}
        roll: {enter: [{send: crash}], damping: 'z > 6 ? 3 : 0'}
      transitions:
        - {from: fly, to: roll, when: impact > 0}

soft:
  banner:
    type: cloth
    shape: {plane: [6.4, 3.2], cells: [20, 10], rotate: [90, 0, 0], at: [0, 3.6, 0.7]}
    cut: rent
    density: 0.6
    thickness: 0.04
    wind: &breeze {velocity: '[3, 0, 1 + 2 * noise(x / 2, y / 2, time)]', drag: 1}
    color: lerp([0.95, 0.76, 0.25], [0.7, 0.13, 0.14], smoothstep(0.85, 1.25, distance(rest_position, [0, 3.6, 0.7])))
  left: &hanging
    type: cloth
    shape: {plane: [1.3, 3], cells: [4, 9], rotate: [90, 0, 0], at: [-5.62, 4.1, 1.25]}
    wind: {velocity: '[1 + 3 * noise(x, y / 2, time), 0, 1.5]', drag: 1}
    collide: false
    color: 'abs(rest_position.y - 3.2) < 0.2 ? [0.95, 0.76, 0.25] : [0.7, 0.13, 0.14]'
  right:
    <<: *hanging
    shape: {plane: [1.3, 3], cells: [4, 9], rotate: [90, 0, 0], at: [5.62, 4.1, 1.25]}

constraints:
  rail: {type: pin, of: banner, where: y > 5.19 and abs(x) > 2.4}
  ties: {type: pin, of: banner, where: y < 2.01 and abs(x) > 3.19}
  seam: {type: weld, of: banner, to: banner, break: {stress: 100}}
  left_rail: {type: pin, of: left, where: y > 5.59}
  right_rail: {type: pin, of: right, where: y > 5.59}

agents:
  people:
    spawn: {in: square, count: 90}
    preferred_speed: normal(3.6, 0.3)
    behaviour: people.fsm.yaml
