package worlds_test

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// messagesOf returns each problem of an error, without its source line.
func messagesOf(err error) (messages []string) {
	if err == nil {
		return nil
	}
	return slices.DeleteFunc(strings.Split(err.Error(), "\n"), func(line string) bool { return strings.HasPrefix(line, "    ") })
}

func checkAlone(behaviour string) (warnings []error, err error) {
	return worlds.Check("it.fsm.yaml", worlds.FS(scenetest.Files("", "it.fsm.yaml", behaviour)))
}

func TestBuiltInFilesCheckCleanTogetherAndAlone(t *testing.T) {
	for _, scene := range worlds.BuiltIns() {
		names, _ := fs.Glob(scene.Files, "*.yaml")
		if len(names) == 0 {
			t.Errorf("%s has no files", scene.Name)
		}
		for _, name := range names {
			if warnings, err := worlds.Check(name, worlds.FS(scene.Files)); err != nil || warnings != nil {
				t.Errorf("%s of %s: %v %v", name, scene.Name, err, warnings)
			}
		}
	}
}

func TestCheckGivesEveryErrorWithItsPlaceAndNearestName(t *testing.T) {
	_, err := checkAlone(`
		vars: {fear: 0}
		states:
		  idle: {prefered_speed: 1}
		  walk: {enter: [set: {feer: 1}]}
		transitions:
		  - {from: idle, to: wlak, after: -1s..2s}
		  - from: walk
		    to: idle
		    when: >
		      fear > 1 and
		      spede < 2`)
	want := []string{
		`it.fsm.yaml:3:10: unknown key "prefered_speed"; did you mean "preferred_speed"?`,
		`it.fsm.yaml:4:24: there is no variable "feer"; did you mean "fear"?`,
		`it.fsm.yaml:6:22: unknown state "wlak"; did you mean "walk"?`,
		`it.fsm.yaml:6:35: after must be finite and at least 0, not "-1s..2s"`,
		`it.fsm.yaml:11:7: unknown name "spede"; did you mean "speed"?`,
	}
	if !slices.Equal(messagesOf(err), want) || !strings.HasSuffix(err.Error(), "\n          spede < 2\n          ^") {
		t.Errorf("got\n%v", err)
	}
}

const needy = `
	needs: [zombies, yard, alarm]
	states: {a: {steer: [flee: {target: nearest(zombies)}]}, b: {enter: [join: zombies]}}
	transitions:
	  - {from: a, to: b, event: alarm, when: "count(zombies, yard) > 1 and nearest(zombies).hunger > 2"}`

func TestNeedsAreTrustedAloneAndHeldAgainstAScene(t *testing.T) {
	if warnings, err := checkAlone(needy); err != nil || warnings != nil {
		t.Errorf("alone: %v %v", err, warnings)
	}
	_, err := checkAlone("needs: [zombies]\nstates: {a: {enter: {spawn: {group: zombies, count: indx}}}}")
	if got := messagesOf(err); len(got) != 1 || !strings.Contains(got[0], `did you mean "index"?`) {
		t.Errorf("spawning in a needed group: %v", err)
	}
	const scene = "agents: {people: {behaviour: it.yaml}, zombies: {vars: {hunger: 0}}}"
	_, err = worlds.Check("scene.yaml", worlds.FS(scenetest.Files(scene, "it.yaml", needy)))
	if got := messagesOf(err); len(got) != 1 || !strings.HasPrefix(got[0], `it.yaml:1:18: the behaviour of people needs "yard"`) {
		t.Errorf("in a scene: %v", err)
	}
}

func TestWarningsOfEventsSpanTheScene(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  cats: {behaviour: {states: {a: {enter: {send: {event: hiss, with: {volume: 1}}}}}}}
		  dogs: {behaviour: {vars: {n: 0}, states: {a: }, react: {hiss: {set: {n: event.volum}}, whistle: }}}
		timeline: {time: 1s, send: wistle}`)
	want := []string{
		`scene.yaml:3:81: warning: nobody sends a value "volum" with this event, so it is 0; did you mean "volume"?`,
		`scene.yaml:3:90: warning: nobody sends the event "whistle"; did you mean "wistle"?`,
		`scene.yaml:4:28: warning: nobody listens for the event "wistle"; did you mean "whistle"?`,
	}
	if got := messagesOf(errors.Join(w.Warnings()...)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNaNInARunNamesItsFileLineAndEntity(t *testing.T) {
	const nan = "sqrt(time > 0.05 and index >= 700 ? -1 : 1)" // for the first time in the third tick
	for _, use := range []string{
		"transitions: {from: a, to: a, when: 'N > 9'}",
		"transitions: {from: a, to: a, when: 'count(people, N) > 99'}",
		"transitions: {from: a, to: a, when: 'chance(N - 1)'}",
		"transitions: {from: a, to: a, after: 'N'}",
		"transitions: {from: a, to: a, delay: 'N - 1'}",
		"transitions: {from: a, to: {a: 'N'}}",
		"transitions: {from: a, to: a, do: {set: {n: 'N'}}}",
		"transitions: {from: a, to: a, do: {send: {event: e, with: {n: [0, 'N', 0]}}}}",
	} {
		behaviour := "vars: {n: 0}\nstates: {a: }\n" + strings.Replace(use, "N", nan, 1)
		files := scenetest.Files("agents: {people: {spawn: {formation: [40, 40]}, behaviour: it.yaml}}", "it.yaml", behaviour)
		w := scenetest.Open(t, "scene.yaml", worlds.FS(files), worlds.Threads(4))
		w.Run(2)
		got := messagesOf(w.Step())
		if len(got) != 1 || !strings.HasPrefix(got[0], "it.yaml:3:") || !strings.HasSuffix(got[0], "NaN (not a number), for id 700 of people, in tick 3") {
			t.Errorf("%s: got %q", use, got)
		}
		if slices.ContainsFunc(w.Texts("n"), func(text string) bool { return text == "NaN" }) {
			t.Errorf("%s: NaN was stored", use)
		}
	}
}

// everyKey is a scene that uses every key of a behaviour, of its actions and of the timeline.
const everyKey = `
vars: {wave: 1}
shapes: {pen: {box: [9, 3, 9]}}
agents:
  dogs: {spawn: {points: [[1, 0, 1]]}}
  people:
    spawn: {in: pen, count: 3}
    behaviour:
      version: 1
      needs: [dogs]
      initial: calm
      vars: {fear: 0, friend: nobody}
      triggers: {near: "count(dogs, 9) > 0"}
      react: {hit: [{set: {fear: fear + event.size, friend: event.sender}}]}
      states:
        calm:
          initial: sit
          exit: [{send: {event: hit, within: 9, at: position, to: people, with: {size: 2}}}]
          states: {sit: {color: red, face: friend, react: {hit: [despawn]}}}
        run: {preferred_speed: 2, steer: [{flee: {target: dogs}}], enter: [{spawn: {group: dogs, count: 1, in: pen}}]}
        gone: {final: true}
      transitions:
        - {from: [calm], to: {run: 1, previous: 0}, after: 0s, when: near, blend: 1s}
        - {from: any, to: gone, event: [hit], delay: 30ms, do: [{join: dogs}]}
timeline:
  - {time: 0s, every: 1s, until: 9s, when: wave > 0, set: {wave: 2}, send: hit}
  - {time: 0s, configure: {agents.people.radius: 0.3}, over: 1s}
`

// rewritten returns a tree as text, with other text in place of one of its nodes.
func rewritten(n, replaced *doc.Node, with string) string {
	var items []string
	for _, item := range n.Items {
		text := rewritten(item, replaced, with)
		if n.Kind == doc.Map {
			text = item.Key + ": " + text
		}
		items = append(items, text)
	}
	switch {
	case n == replaced:
		return with
	case n.Kind == doc.Map:
		return "{" + strings.Join(items, ", ") + "}"
	case n.Kind == doc.List:
		return "[" + strings.Join(items, ", ") + "]"
	}
	return strconv.Quote(n.Text)
}

func TestAnyValueInAnyPlaceRunsOrIsRefusedWithAPlace(t *testing.T) {
	root := doc.Parse(new(diag.Report), "", []byte(everyKey))
	scenetest.Load(t, rewritten(root, nil, "")).Run(5)
	for todo := []*doc.Node{root}; len(todo) > 0; todo = append(todo[1:], todo[0].Items...) {
		for _, odd := range []string{"~", "''", "[]", "{}", "[~]", "{a: ~}", "-1", "1 / 0", "nobody"} {
			files := scenetest.Files(rewritten(root, todo[0], odd))
			w, err := worlds.Load("scene.yaml", worlds.FS(files), worlds.Threads(1))
			for tick := 0; err == nil && tick < 3; tick++ {
				err = w.Step()
			}
			for _, message := range messagesOf(err) {
				if !strings.HasPrefix(message, "scene.yaml:") {
					t.Errorf("with %s as %s, this has no place: %s", odd, todo[0].Path(), message)
				}
			}
		}
	}
}
