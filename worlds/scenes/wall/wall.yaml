# A tilted slab falls on a sphere. Ten chunks are simulated, and 5,000 fragments break away along the cracks.
# yaml-language-server: $schema=scene.schema.json
#
# To tune the threshold quickly:  --set bodies.wall.activation.preview=true
seed: 1
duration: 5s

terrain: {plane: [14.5, 12]}
obstacles:
  - {sphere: 1.7, at: [0.5, 0.9, 0.8], color: '#5b7fa8'}

bodies:
  wall:
    shape: {box: [10, 0.4, 8], at: [0, 4.4, 0], rotate: [18, 0, 6]}
    density: 2400
    fracture: {chunks: 10, fragments: 5000}
    activation: {partner_radius: 0.28, threshold: 0.1..0.4}
