# Soft bars drive themselves along their own length. Three are shut in a box, and two slide over a ball that they are tied to.
# yaml-language-server: $schema=scene.schema.json
duration: 6s

shapes:
  globe: {sphere: 0.5, at: [1.1, 0.5, 0], color: '#e9e4da'}

terrain: {plane: [3.8, 2.2], at: [0.1, 0, 0]}
obstacles:
  - globe
  - {box: [1.7, 0.2, 0.06], at: [-0.7, 0.1, -0.82]}
  - {box: [1.7, 0.2, 0.06], at: [-0.7, 0.1, 0.82]}
  - {box: [0.06, 0.2, 1.58], at: [-1.52, 0.1, 0]}
  - {box: [0.06, 0.2, 1.58], at: [0.12, 0.1, 0]}

soft:
  adder: &snake
    type: solid
    shape: &bar {box: [1.2, 0.07, 0.07], at: [-0.7, 0.05, -0.45]}
    cell_size: 0.035
    friction: 0.02
    velocity_damping: 4
    stretch: {stiffness: 2e4}
    # Each particle's orientation is that of its tetrahedra. The sideways push is a wave that runs from head to tail.
    force: rotate(orientation, [4, 0, 5 * sin(600 * rest_position.x + 400 * time)])
    color: '#3f9b63'
  mamba: {<<: *snake, shape: {<<: *bar, at: [-0.7, 0.05, 0]}, color: '#e0a32e'}
  viper: {<<: *snake, shape: {<<: *bar, at: [-0.7, 0.05, 0.45]}, color: '#c8503c'}
  boa: &climber
    <<: *snake
    shape: {<<: *bar, at: [1.1, 1.05, 0.1]}
    force: rotate(orientation, [4, 0, 5 * sin(600 * rest_position.x + 400 * time)]) + [0, 9.81, 0]
    color: '#3f6fc0'
  python: {<<: *climber, shape: {<<: *bar, at: [1.1, 0.6, 0.56], rotate: [90, 0, 0]}, color: '#9a5a94'}

constraints:
  boa_belly: &belly {type: attach, of: boa, to: globe, where: y < 1.02, stiffness: 30, rest_scale: 0, slide: {follow: 1}}
  python_belly: {<<: *belly, of: python, where: z < 0.53}
