needs: [splinters, hit]

vars: {health: 100}

react:
  hit:
    - set: {health: health - event.damage}

states:
  sound: {color: '#c99a52'}
  cracked: {color: '#8a5f34'}
  broken:
    final: true
    enter:
      - spawn: {group: splinters, at: position, count: 6}
      - despawn

transitions:
  - {from: any, to: broken, when: health <= 0}
  - {from: sound, to: cracked, when: health < 50}
