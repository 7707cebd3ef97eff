# Two soft bars are bent. Their skins resist shortening, so they wrinkle: finely if they bend easily, and broadly if not.
# yaml-language-server: $schema=scene.schema.json
substeps: 14
gravity: [0, 0, 0]
duration: 5s

soft:
  thin: &bar
    type: solid
    shape: {box: [0.9, 0.14, 0.2], at: [0, 0, 0.22]}
    cell_size: 0.02
    velocity_damping: 3
    collide: false
    stretch: {stiffness: 700}
    membrane: {stretch: {stiffness: 400}, bend: {stiffness: 5e-4}}
    color: '#e0987c'
  thick:
    <<: *bar
    shape: {box: [0.9, 0.14, 0.2], at: [0, 0, -0.22]}
    membrane: {stretch: {stiffness: 400}, bend: {stiffness: 4e-3}}
    color: '#7fa6c9'

constraints:
  left: &left {type: pin, of: thin, where: x < -0.44, keys: [{time: 0s}, {time: 3s, move: [0.09, 0.15, 0], turn: [0, 0, -42]}]}
  right: &right {type: pin, of: thin, where: x > 0.44, keys: [{time: 0s}, {time: 3s, move: [-0.09, 0.15, 0], turn: [0, 0, 42]}]}
  far_left: {<<: *left, of: thick}
  far_right: {<<: *right, of: thick}
