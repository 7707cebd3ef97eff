# Two thousand people mill about a town square, and run from its middle at an alarm.
# yaml-language-server: $schema=scene.schema.json
seed: 7
duration: 12s

shapes:
  ground:
    plane: [96, 68]
    cells: [96, 68]
    displace: 0.9 * sin(x * 5 + 40) * sin(z * 7 + 20) + 0.5 * sin(x * 9 - z * 4)
  square: {box: [70, 10, 48]}

  fountain: {cylinder: [5, 2.6], color: '#dcd5c8'}
  water: {cylinder: [4.4, 2.64], color: '#7db8d4'}
  plinth: {box: [1.8, 4.4, 1.8], rotate: [0, 45, 0]}
  obelisk:
    hull: [[-0.6, 2, -0.6], [0.6, 2, -0.6], [0.6, 2, 0.6], [-0.6, 2, 0.6],
           [-0.35, 9, -0.35], [0.35, 9, -0.35], [0.35, 9, 0.35], [-0.35, 9, 0.35], [0, 10, 0]]
    rotate: [0, 45, 0]

terrain: ground
obstacles:
  - fountain
  - water
  - plinth
  - obelisk
  # Kiosks, each with its roof.
  - &kiosk {box: [5, 5, 3.5], at: [-24, 1, -13], color: '#efe6d6'}
  - {<<: *kiosk, at: [27, 1, 12]}
  - &roof {hull: [[-3, 0, -2.3], [3, 0, -2.3], [3, 0, 2.3], [-3, 0, 2.3], [-1.5, 1.4, 0], [1.5, 1.4, 0]], at: [-24, 3.5, -13], color: '#b9735a'}
  - {<<: *roof, at: [27, 3.5, 12]}
  # Hedges.
  - &hedge {box: [9, 3.2, 1.4], at: [-19, 0, 13], rotate: [0, -25, 0], color: '#86a873'}
  - {<<: *hedge, at: [19, 0, -13]}
  # Trees: a trunk, and a crown that is above everyone's head.
  - &trunk {cylinder: [0.3, 7], at: [-35, 1.5, 4], color: '#9a8068'}
  - &crown {sphere: 2.4, cells: [24, 12], at: [-35, 6, 4], color: '#8fb478'}
  - {<<: *trunk, at: [-33, 1.5, 21]}
  - {<<: *crown, at: [-33, 6.2, 21]}
  - {<<: *trunk, at: [36, 1.5, -5]}
  - {<<: *crown, at: [36, 6, -5]}
  - {<<: *trunk, at: [33, 1.5, -21]}
  - {<<: *crown, at: [33, 6.2, -21]}
  - {<<: *trunk, at: [8, 1.5, 22]}
  - {<<: *crown, at: [8, 6, 22]}
  # A colonnade.
  - &column {cylinder: [0.5, 8], at: [-12.5, 2, -23]}
  - {<<: *column, at: [-7.5, 2, -23]}
  - {<<: *column, at: [-2.5, 2, -23]}
  - {<<: *column, at: [2.5, 2, -23]}
  - {<<: *column, at: [7.5, 2, -23]}
  - {<<: *column, at: [12.5, 2, -23]}
  - {box: [27, 0.8, 1.5], at: [0, 6.4, -23]}

agents:
  people:
    spawn: {in: square, count: 2000}
    radius: 0.19..0.23
    preferred_speed: normal(1.34, 0.2)
    behaviour: people.fsm.yaml

timeline:
  - {time: 5s, send: {event: alarm, at: [0, 0, 0], within: 9}}
