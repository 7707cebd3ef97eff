# A skirt with a stitched pocket twirls on a dummy. Tangent stiffness keeps its waist from slipping down.
# yaml-language-server: $schema=scene.schema.json
#
# To see it slip:  --set constraints.waist.tangent_stiffness=0
duration: 7s
substeps: 20

terrain: {cylinder: [0.8, 0.04], at: [0, -0.02, 0]}
obstacles: [dummy, {cylinder: [0.025, 0.7], at: [0, 0.35, 0], color: '#6b5238'}]
shapes:
  dummy:
    capsule: [0.14, 0.85]
    at: [0, 1.05, 0]
    color: '#d8c3a5'
    keys:
      - {time: 0.5s}
      - {time: 1s, turn: [0, 60, 0]}
      - {time: 3s, turn: [0, 720, 0]}
      - {time: 3.6s, turn: [0, 780, 0]}
      - {time: 5s, turn: [0, 360, 0]}

soft:
  skirt:
    type: cloth
    # A flat piece, wrapped into a cone. Its two ends meet, and are welded.
    shape:
      plane: [1, 1]
      cells: [60, 18]
      displace: '[(0.35 + 0.37 * z) * sin(x * 360), 0.75 - 0.5 * z, (0.35 + 0.37 * z) * cos(x * 360)] - position'
    bend: {stiffness: 1e-4}
    velocity_damping: 1
    color: '#3f6fb0'
  pocket:
    type: cloth
    shape:
      plane: [0.1, 0.24]
      cells: 5
      at: [0.06, 0, -0.14]
      displace: '[(0.365 + 0.37 * z) * sin(x * 360), 0.75 - 0.5 * z, (0.365 + 0.37 * z) * cos(x * 360)] - position'
    thickness: 0.003
    bend: {stiffness: 1e-4}
    velocity_damping: 1
    color: '#f0d060'

constraints:
  waist: {type: attach, of: skirt, where: y > 0.97, to: dummy, tangent_stiffness: 200}
  hem: {type: stitch, of: pocket, where: index % 6 == 0 or index % 6 == 5 or index >= 30, to: skirt}
