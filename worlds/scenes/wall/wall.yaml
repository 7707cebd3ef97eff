# A tilted slab falls on a sphere. Ten chunks are simulated, and 5,000 fragments break away along the cracks.
# yaml-language-server: $schema=scene.schema.json
#
# To tune the threshold quickly:  --set bodies.wall.activation.preview=true
seed: 4
duration: 5s

terrain: {plane: [24, 20]}
obstacles:
  - {sphere: 1.6, at: [0.6, 0.9, 0], color: '#5b7fa8'}

bodies:
  wall:
    shape: {box: [10, 0.5, 8], at: [0, 6, 0], rotate: [18, 0, 6]}
    density: 2400
    fracture: {chunks: 10, fragments: 5000}
    activation: {partner_radius: 0.4, threshold: 0.1..0.3}
