# A zombie shambles until it notices someone, runs them down, and bites.
# yaml-language-server: $schema=behaviour.schema.json
needs: [people, yard]

vars: {prey: nobody}

states:
  shamble:
    clip: shamble
    color: '#7f9c6c'
    preferred_speed: 0.7
    steer:
      - wander: {in: yard}
  chase:
    clip: charge
    color: '#3f8f3a'
    steer:
      - pursue: {target: prey}
    enter:
      - set: {prey: nearest(people)}
  bite:
    clip: shamble
    color: '#1f5a2b'
    face: prey
    enter:
      - send: {event: bite, to: prey, with: {damage: 60..140}}

transitions:
  - {from: shamble, to: chase, when: distance(nearest(people)) < 10, blend: 0.5s}
  - {from: chase, to: bite, when: distance(prey) < 0.7 and prey.health > 0, blend: 0.15s}
  - {from: chase, to: shamble, when: distance(nearest(people)) > 12, blend: 0.5s}
  - {from: chase, to: chase, after: 0.5s}
  - {from: bite, to: chase, after: 0.8s, blend: 0.2s}
