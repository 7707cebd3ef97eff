# People make for the nearest way out, and are gone once they reach it.
needs: [outside]
states:
  leave: {steer: [{navigate: {target: outside}}]}
  gone: {enter: [despawn]}
transitions:
  - {from: leave, to: gone, when: arrived}
