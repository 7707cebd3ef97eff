# A zombie finds a way to the player. With none, or out of spite, it breaks a barricade.
needs: [player, barricades]

vars: {health: 100}

triggers:
  blocked: distance(nearest(barricades)) < 1.3

react:
  hit:
    - set: {health: health - event.damage}

states:
  chase:
    color: '#6fae4f'
    steer:
      - navigate: {target: nearest(player), within: 0.7}
  stagger: {color: '#f2f0d8'}
  bite:
    color: '#c8553d'
    face: nearest(player)
    enter:
      - send: {event: bite, to: nearest(player), with: {damage: 6}}
  smash:
    color: '#c2b23f'
    face: nearest(barricades)
    enter:
      - send: {event: hit, to: nearest(barricades), with: {damage: 12}}
  dead: {final: true, enter: [despawn]}

transitions:
  - {from: any, to: dead, when: health <= 0}
  - {from: any, to: stagger, event: hit}
  - {from: chase, to: bite, when: distance(nearest(player)) < 1}
  - {from: chase, to: smash, when: blocked and (lost or chance(0.3))}
  - {from: [bite, smash], to: chase, after: 0.6s..0.9s}
  - {from: stagger, to: chase, after: 0.15s}
