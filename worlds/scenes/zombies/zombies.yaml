# Six zombies rise in a walled yard, where people wander, see, shout, flee, are caught and turn.
# yaml-language-server: $schema=scene.schema.json
seed: 3
duration: 30s

shapes:
  yard: {box: [46, 4, 32]}

terrain: {plane: [50, 36]}
obstacles:
  - &wall {box: [50, 1.2, 0.4], at: [0, 0.6, -17.8]}
  - {<<: *wall, at: [0, 0.6, 17.8]}
  - &side {box: [0.4, 1.2, 36], at: [-24.8, 0.6, 0]}
  - {<<: *side, at: [24.8, 0.6, 0]}
  - &shed {box: [6, 2.6, 4], at: [-9, 1.3, -8], color: '#d9c7ad'}
  - {<<: *shed, at: [11, 1.3, 7], rotate: [0, 30, 0]}
  - {<<: *shed, at: [14, 1.3, -9], rotate: [0, 90, 0]}
  - {cylinder: [1.8, 3.5], at: [-5, 1.75, 8], color: '#b8c2c9'}

agents:
  people:
    spawn: {in: yard, count: 300}
    preferred_speed: normal(1.2, 0.15)
    behaviour: people.fsm.yaml
  zombies:
    preferred_speed: 2.4..3
    behaviour: zombie.fsm.yaml

timeline:
  - {time: 1s, spawn: {group: zombies, in: yard, count: 6}}
