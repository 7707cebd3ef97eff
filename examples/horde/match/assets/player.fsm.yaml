# The game sets the first four variables from the keyboard and mouse. Shoot, build and loaded are in rules.go.
needs: [shoot, build, loaded, bite]

vars: {move: [0, 0, 0], aim: [0, 0, 1], firing: false, building: false, health: 100}

react:
  bite:
    - set: {health: health - event.damage}

states:
  alive:
    color: '#5fb4ff'
    face: aim
    steer:
      - velocity: {value: 5 * move}
    states:
      ready: {}
      recoil: {enter: [{shoot: {toward: aim, damage: 34}}]}
      hammer: {enter: [{build: aim}]}
  dead: {final: true, color: '#8a2b2b'}

transitions:
  - {from: alive, to: dead, when: health <= 0}
  - {from: ready, to: hammer, when: building}
  - {from: ready, to: recoil, when: firing and loaded}
  - {from: recoil, to: ready, after: 0.07s}
  - {from: hammer, to: ready}
