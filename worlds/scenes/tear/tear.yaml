# A banner is cut along a curve and welded shut. Pulled from both sides, it tears from the top, coloured by stress.
# yaml-language-server: $schema=scene.schema.json
duration: 4s
substeps: 30

terrain: {plane: [3.4, 1.6]}
shapes:
  curve:
    line: [[0, 2.1, 0], [0, 0.5, 0]]
    segments: 40
    displace: '[0.22 * sin(y * 260), 0, 0]'

soft:
  banner:
    type: cloth
    shape: {plane: [2, 1.4], cells: [50, 35], rotate: [90, 0, 0], at: [0, 1.3, 0]}
    cut: curve
    density: 0.5
    collide: false
    stretch: {stiffness: 160}
    wind: {velocity: '[0, 0, -1 - 2 * noise(x * 2, y * 2, time * 2)]', drag: 1.5}
    color: {by: stress, range: [0, 25]}

constraints:
  seam: {type: weld, of: banner, to: banner, break: {stress: 22}}
  left:
    type: pin
    of: banner
    where: x < -0.999
    keys: [{time: 0.2s}, {time: 2s, move: [-0.4, 0, 0], turn: [0, 0, 14]}]
  right:
    type: pin
    of: banner
    where: x > 0.999
    keys: [{time: 0.2s}, {time: 2s, move: [0.4, 0, 0], turn: [0, 0, -14]}]
