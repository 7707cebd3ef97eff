# People run from a zombie that they see or are told of, tire, and turn once they are bitten.
# yaml-language-server: $schema=behaviour.schema.json
needs: [zombies, yard, bite]

vars: {health: 100, stamina: 1..4}

triggers:
  threatened: sees(zombies, 8, 160) or count(zombies, 2) > 0
  safe: distance(nearest(zombies)) > 9

react:
  bite:
    - set: {health: health - event.damage}

states:
  wander:
    clip: walk
    color: '#5b8fc9'
    steer:
      - wander: {in: yard}
  afraid:
    states:
      shout:
        clip: idle
        color: '#f2c14e'
        face: nearest(zombies)
        enter:
          - send: {event: scream, within: 5}
      flee:
        clip: auto # a run, and then a walk as they tire
        color: '#ee8434'
        preferred_speed: "time_in_state < stamina ? 3.2 : 1.5"
        steer:
          - flee: {target: nearest(zombies), weight: 3}
          - obstacle: {within: 3, weight: 4}
          - separate: {}
  caught:
    clip: idle
    color: '#c8303c'
    avoidance: false
  turned:
    final: true
    enter:
      - join: zombies

transitions:
  - {from: caught, to: turned, after: 0.5s..1s}
  - {from: [wander, afraid], to: caught, when: health <= 0, blend: 0.2s}
  - {from: wander, to: shout, when: threatened, blend: 0.2s}
  - {from: wander, to: flee, event: scream, delay: 0.2s..0.6s, blend: 0.3s}
  - {from: shout, to: flee, after: 0.4s, blend: 0.2s}
  - {from: flee, to: wander, after: 2s, when: safe, blend: 1s}
