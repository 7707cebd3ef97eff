# Enough agents, of two size classes and 5 km out, that every parallel phase has several parts.
agents:
  people:
    spawn: {formation: [150, 120], spacing: 0.8, at: [5000, 0, -5000]}
    vars: {goal: "position + [random() < 0.5 ? -50 : 50, 0, 0]"}
    radius: 0.18..0.24
    steer:
      - seek: {target: goal}
  giants:
    spawn: {formation: [3, 2], spacing: 30, at: [5000, 0, -5000]}
    radius: 1.5
    push: 20
    steer:
      - wander: {}
