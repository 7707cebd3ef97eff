# Rings of clay fall in a heap. They yield past a small strain, and keep the dents that they give each other.
# yaml-language-server: $schema=scene.schema.json
#
# To see the loads:  --set 'soft.first.color={by: stress, range: [0, 8000]}'
substeps: 20
duration: 5s

terrain: {plane: [2, 1.8]}

soft:
  first: &clay
    type: solid
    shape: &first {torus: [0.27, 0.11], at: [0, 0.4, 0], rotate: [10, 0, 5]}
    display: {<<: [&skin {torus: [0.27, 0.122]}, *first]} # smoother, and fatter by its thickness
    cell_size: 0.09
    thickness: 0.012
    friction: 1
    velocity_damping: 1.5
    stretch: {stiffness: 5e4, damping: 0.1, plastic: {threshold: 0.08, rate: 20, hardening: 2}}
    color: '#c8623c'
  second: {<<: *clay, shape: &second {<<: *first, at: [0.35, 1.1, 0.15], rotate: [0, 0, -25]}, display: {<<: [*skin, *second]}, color: '#e3a93c'}
  third: {<<: *clay, shape: &third {<<: *first, at: [-0.35, 1.7, 0.1], rotate: [20, 0, 30]}, display: {<<: [*skin, *third]}, color: '#3f8f8a'}
  fourth: {<<: *clay, shape: &fourth {<<: *first, at: [0, 2.4, -0.35], rotate: [-35, 0, 0]}, display: {<<: [*skin, *fourth]}, color: '#4a6fb0'}
  fifth: {<<: *clay, shape: &fifth {<<: *first, at: [0, 3.1, 0.35], rotate: [40, 0, 0]}, display: {<<: [*skin, *fifth]}, color: '#9a5a94'}
  sixth: {<<: *clay, shape: &sixth {<<: *first, at: [0.2, 3.8, -0.1], rotate: [0, 0, -20]}, display: {<<: [*skin, *sixth]}, color: '#7da451'}
