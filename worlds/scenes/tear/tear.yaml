# A banner is cut along a curve and welded shut. Its corners are pulled apart, and it tears, coloured by stress.
# yaml-language-server: $schema=scene.schema.json
duration: 4s
substeps: 30

terrain: {plane: [3.2, 1.4]}
obstacles:
  - {cylinder: [0.02, 2.3], rotate: [0, 0, 90], at: [0, 2.01, 0], color: '#6b5238'}
shapes:
  curve:
    line: [[0, 2.1, 0], [0, 0.5, 0]]
    segments: 40
    displace: '[0.16 * sin(y * 260), 0, 0]'

soft:
  banner:
    type: cloth
    shape: {plane: [2, 1.4], cells: [50, 35], rotate: [90, 0, 0], at: [0, 1.3, 0]}
    cut: curve
    density: 0.5
    collide: false
    stretch: {model: triangles, stiffness: 250}
    bend: {stiffness: 1e-4}
    wind: {velocity: '[0, 0, noise(x * 2, y * 2, time * 2)]', drag: 1.5}
    color: {by: stress, range: [0, 25]}

constraints:
  rail: {type: pin, of: banner, where: y > 1.999}
  seam: {type: weld, of: banner, to: banner, where: y > 0.7, break: {stress: 16}}   # it is left open at the foot
  left:
    type: pin
    of: banner
    where: x < -0.999 and y < 0.9
    keys: [{time: 0.1s}, {time: 1.8s, move: [-0.45, 0.15, 0], turn: [0, 0, -20]}]
  right:
    type: pin
    of: banner
    where: x > 0.999 and y < 0.9
    keys: [{time: 0.1s}, {time: 1.8s, move: [0.45, 0.15, 0], turn: [0, 0, 20]}]
