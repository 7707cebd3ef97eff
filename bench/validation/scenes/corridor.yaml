# RiMEA test 1: one person walks 40 m of a corridor 2 m wide, at 1.33 m/s.
duration: 40s
shapes:
  outside: {box: [1, 2, 2], at: [42, 0, 0]}
terrain: {plane: [44, 2], at: [21, 0, 0]}
agents:
  people: {spawn: {points: [[0, 0, 0]]}, preferred_speed: 1.33, behaviour: leave.fsm.yaml}
measures:
  end: {crossing: {line: [[40, 0, -1], [40, 0, 1]]}}
