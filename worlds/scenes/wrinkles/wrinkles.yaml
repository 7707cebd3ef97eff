# Two soft bars are bent. Their skins cannot shorten, so they wrinkle: finely if they bend easily, and broadly if not.
# yaml-language-server: $schema=scene.schema.json
substeps: 16
gravity: [0, 0, 0]
duration: 4s

soft:
  thin: &bar
    type: solid
    shape: {box: [1.2, 0.18, 0.14], at: [0, 0, 0.25]}
    cell_size: 0.02
    density: 300
    velocity_damping: 4
    collide: false
    stretch: {stiffness: 1e3, preserve_volume: false}
    membrane: {stretch: {stiffness: 3e3}, bend: {stiffness: 1e-3}}
    color: '#e0987c'
  thick:
    <<: *bar
    shape: {box: [1.2, 0.18, 0.14], at: [0, 0, -0.25]}
    membrane: {stretch: {stiffness: 3e3}, bend: {stiffness: 1.5e-2}}
    color: '#7fa6c9'

constraints:
  left: &left {type: pin, of: thin, where: x < -0.59, keys: [{time: 0s}, {time: 2.5s, move: [0.17, 0.2, 0], turn: [0, 0, -55]}]}
  right: &right {type: pin, of: thin, where: x > 0.59, keys: [{time: 0s}, {time: 2.5s, move: [-0.17, 0.2, 0], turn: [0, 0, 55]}]}
  far_left: {<<: *left, of: thick}
  far_right: {<<: *right, of: thick}
