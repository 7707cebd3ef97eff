# Two soft bars are bent. Their skins cannot shorten, so they wrinkle: finely if they bend easily, and broadly if not.
# yaml-language-server: $schema=scene.schema.json
gravity: [0, 0, 0]
duration: 4s

soft:
  thin: &bar
    type: solid
    shape: {box: [1.2, 0.16, 0.2], at: [0, 0, 0.3]}
    cell_size: 0.02
    velocity_damping: 4
    collide: false
    stretch: {stiffness: 5e3}
    membrane: {stretch: {stiffness: 3e3}, bend: {stiffness: 2e-3}}
    color: '#e0987c'
  thick:
    <<: *bar
    shape: {box: [1.2, 0.16, 0.2], at: [0, 0, -0.3]}
    membrane: {stretch: {stiffness: 3e3}, bend: {stiffness: 3e-2}}
    color: '#7fa6c9'

constraints:
  left: &left {type: pin, of: thin, where: x < -0.59, keys: [{time: 0s}, {time: 2.5s, move: [0.17, 0.2, 0], turn: [0, 0, -55]}]}
  right: &right {type: pin, of: thin, where: x > 0.59, keys: [{time: 0s}, {time: 2.5s, move: [-0.17, 0.2, 0], turn: [0, 0, 55]}]}
  far_left: {<<: *left, of: thick}
  far_right: {<<: *right, of: thick}
