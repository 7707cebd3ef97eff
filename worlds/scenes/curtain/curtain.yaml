# A curtain hangs from rings that slide on a rod. One ring is drawn back, and gathers the rest.
# yaml-language-server: $schema=scene.schema.json
duration: 8s
substeps: 20

terrain: {plane: [3, 1.6]}
obstacles:
  - {cylinder: [0.012, 2.4], rotate: [0, 0, 90], at: [0, 2.064, 0], color: '#6b5238'}
shapes:
  rod: {line: [[-1.1, 2.08, 0], [1.1, 2.08, 0]]}

soft:
  curtain:
    type: cloth
    shape:
      plane: [2, 1.8]
      cells: [48, 30]
      rotate: [90, 0, 0]
      at: [0, 1.1, 0]
      displace: '[0, 0, 0.04 * sin(x * 720)]'         # pleats, for the folds to follow
    density: 0.3
    bend: {stiffness: 2e-4}
    velocity_damping: 1.5
    color: '#b5443c'
  rings:
    type: hair
    shape: rings.obj
    thickness: 0.004
    density: 0.1
    collide: false
    bend: {stiffness: 0.1}
    velocity_damping: 4
    color: '#d9b24c'

constraints:
  hooks: {type: weld, of: rings, to: curtain}
  runners: {type: attach, of: rings, where: y > 2.079 and abs(x) < 0.9, to: rod, slide: {method: traverse}}
  stop: {type: pin, of: rings, where: y > 2.079 and x < -0.9}
  cord:
    type: pin
    of: rings
    where: y > 2.079 and x > 0.9
    keys: [{time: 0.3s}, {time: 2.8s, move: [-1.2, 0, 0]}, {time: 4.5s, move: [-1.2, 0, 0]}, {time: 7s}]
