# People stand and stroll by turns. Whoever hears the alarm runs, and passes it on.
# yaml-language-server: $schema=behaviour.schema.json
needs: [square, fountain]

states:
  calm:
    states:
      idle: {clip: idle}
      walk:
        clip: walk
        steer:
          - wander: {in: square}
  run:
    clip: run
    preferred_speed: preferred_speed * 2.6
    enter:
      - send: {event: alarm, within: 3}
    steer:
      - flee: {target: fountain, weight: 2}
      - wander: {turn: 120}
  watch:
    clip: idle
    face: fountain

transitions:
  - {from: calm, to: run, event: alarm, delay: 0.15s..0.5s, blend: 0.3s}
  - {from: idle, to: walk, when: time == 0 and random() < 0.6}
  - {from: idle, to: walk, after: 1s..6s, blend: 0.4s}
  - {from: walk, to: {idle: 3, walk: 1}, after: 3s..9s, blend: 0.5s}
  - {from: run, to: watch, after: 3s..6s, when: distance(fountain) > 14, blend: 0.8s}
  - {from: watch, to: walk, after: 8s..16s, blend: 0.4s}
