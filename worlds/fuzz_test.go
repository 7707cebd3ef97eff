package worlds_test

import (
	"regexp"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// bulky matches what could ask for a world that is legal, but too large to be quick.
var bulky = regexp.MustCompile(`[0-9_]{3}|[0-9.][eE]|\^|\*\*|exp|pow|subdivide`)

// exercise holds that files are refused or run, and that a restored world then takes the same course.
func exercise(t *testing.T, scene, behaviour string) {
	if bulky.MatchString(scene + behaviour) {
		t.Skip()
	}
	files := worlds.FS(scenetest.Files(scene, "it.fsm.yaml", behaviour))
	w, err := worlds.Load("scene.yaml", files, worlds.Threads(1))
	if err != nil {
		return
	}
	defer w.Close()
	twin := scenetest.Open(t, "scene.yaml", files, worlds.Threads(1))
	for w.Tick() < 6 && len(w.Frame().Entities) < 300 {
		if err := twin.Restore(w.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		err, twinErr := w.Step(), twin.Step()
		if (err == nil) != (twinErr == nil) || err == nil && w.Hash() != twin.Hash() {
			t.Fatalf("at tick %d, a restored world goes differently: %v, %v", w.Tick(), err, twinErr)
		}
		if err != nil {
			return
		}
	}
}

const fuzzedBehaviour = `
needs: [zombies]
vars: {fear: 0..1, way: [1, 0, 0], prey: nobody, den: yard}
triggers:
  wary: sees(zombies, 8, 90) or count(people, den) > 1 or ray(yard, 3) or enters(den)
react:
  alarm: [set: {fear: fear + event.size, way: event.position - position}]
states:
  calm:
    states:
      idle: {exit: [send: {event: alarm, within: 5, with: {size: noise(position)}}]}
      walk: {steer: [wander], preferred_speed: 1 + fear}
  flee: {face: prey, enter: [set: {prey: nearest(zombies)}, spawn: {group: zombies, at: position}]}
  dead: {final: true, enter: [join: zombies]}
transitions:
  - {from: any, to: dead, when: distance(prey) < 2 and state != 'idle', delay: 0s..50ms}
  - {from: calm, to: flee, event: alarm, when: wary, blend: 1s}
  - {from: idle, to: {walk: 3, previous: 1}, when: chance(40)}
  - {from: flee, to: previous, after: 0s..90ms, do: [despawn]}
`

func FuzzBehaviour(f *testing.F) {
	f.Add(fuzzedBehaviour)
	f.Add(needy)
	f.Fuzz(func(t *testing.T, behaviour string) {
		exercise(t, `
			shapes: {yard: {box: [8, 2, 8]}}
			agents:
			  people: {spawn: {in: yard, count: 6}, behaviour: it.fsm.yaml}
			  zombies: {spawn: {in: yard, count: 2}, vars: {hunger: 3}}`, behaviour)
		if warnings, err := checkAlone(behaviour); err != nil && len(messagesOf(err)) == 0 {
			t.Errorf("it is refused alone with no message, and the warnings %v", warnings)
		}
	})
}

func FuzzScene(f *testing.F) {
	f.Add(everyKey)
	f.Add(timelineScene + "{every: 0.1s, spawn: {group: people, in: pen, rate: 9}, configure: {vars.wind: [1, 2, 3]}, over: 1s}")
	f.Add(`
		shapes: {yard: {box: [8, 2, 8]}, wall: {cylinder: [1, 2], cells: [6, 1]}}
		terrain: {plane: [9, 9], cells: [2, 2]}
		obstacles: [wall]
		agents:
		  people: {spawn: {formation: [2, 2], at: [3, 0, 3]}, behaviour: it.fsm.yaml, force: [0, 0, 1]}
		  zombies: {spawn: {count: 2}, steer: [pursue: {target: people}, separate], color: {by: speed, range: [0, 2]}}`)
	f.Add(`
		sand: {dune: {shape: {plane: [4, 4], cells: [6, 6]}, flatten: 1}}
		balls: {rollers: {surface: dune, spawn: {count: 3}, radius: 0.1..0.3, vars: {n: 0}}}
		walkers: {ghosts: {surface: {box: [2, 2, 2]}, spawn: {count: 2}, hop_time: 60ms, behaviour: {states: {a: }}}}`)
	f.Fuzz(func(t *testing.T, scene string) { exercise(t, scene, fuzzedBehaviour) })
}
