# People scatter at the crash, and run for the field once there is a way. Whoever is hit falls.
# yaml-language-server: $schema=behaviour.schema.json
needs: [boulder, safety, crash]

triggers:
  # Nothing pushes one who stands, so they fall just before the boulder meets them, or it would rebound.
  run_over: nearest(boulder).speed > 3 and distance(nearest(boulder)) < 2.8

states:
  wait:
    color: '#4f86c6'
    face: [0, 0, 0]
    look_at: nearest(boulder)
  scatter:
    color: '#f7d154'
    steer:
      - flee: {target: '[0, 0, z]'}
  flee:
    color: '#f59a23'
    steer:
      - navigate: {target: safety}
  fallen:
    color: '#d0202e'
    enter: [ragdoll]

transitions:
  - {from: [wait, scatter], to: fallen, when: impact > 250 or run_over}
  - {from: wait, to: scatter, event: crash, delay: 0.2s..0.6s}
  - {from: scatter, to: flee, after: 0.6s..1.2s, when: reachable(safety)}
