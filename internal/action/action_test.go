package action_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// row is three people and then a dog, 1 m apart.
const row = `
	vars: {total: 0}
	shapes: {home: {box: [1, 1, 1], at: [0, 0, 9]}}
	agents:
	  people: {spawn: {points: [[0, 0, 0], [1, 0, 0], [2, 0, 0]]}, behaviour: it.yaml}
	  dogs:
	    spawn: {points: [[3, 0, 0]]}
	    radius: 0.1
	    behaviour: {vars: {heard: 0}, states: {sit: }, react: {call: {set: {heard: heard + 1}}}}`

func expect(t *testing.T, w scenetest.World, expression, want string) {
	t.Helper()
	if got := strings.TrimSpace(strings.Join(w.Texts(expression), " ")); got != want {
		t.Errorf("%s is %q at tick %d, want %q", expression, got, w.Tick(), want)
	}
}

// firstDoes loads a row whose first person does some actions in the first tick.
func firstDoes(t *testing.T, actions, more string) scenetest.World {
	t.Helper()
	return scenetest.Load(t, row, "it.yaml", more+`
		states: {wait: , done: }
		transitions: {from: wait, to: done, when: index == 0, do: `+actions+"}")
}

func TestWhoHearsAnEventAndWhen(t *testing.T) {
	for address, want := range map[string]string{
		"":                             "1 1 1 1",
		"to: dogs":                     "0 0 0 1",
		"to: self":                     "1 0 0 0",
		"to: nearest(people)":          "0 1 0 0",
		"to: nobody":                   "0 0 0 0",
		"within: 2":                    "0 1 1 0",
		"within: 9, to: people":        "0 1 1 0",
		"within: 2, to: nearest(dogs)": "0 0 0 0",
		"within: 1, at: [3, 0, 0]":     "0 0 1 1",
		"within: 1 / 0, at: nobody":    "0 0 0 0",
	} {
		t.Run(address, func(t *testing.T) {
			w := firstDoes(t, "{send: {event: call, "+address+"}}", "vars: {heard: 0}\nreact: {call: {set: {heard: heard + 1}}}")
			for _, want := range []string{"0 0 0 0", want, want} {
				w.Run(1)
				expect(t, w, "heard", want)
			}
		})
	}
}

func TestVariablesAndEventsHoldEveryType(t *testing.T) {
	w := firstDoes(t, `{send: {event: news, with: {n: 4, way: [1, 2, 3], who: nearest(dogs), where: home, mood: "'glad'"}}}`, `
		vars: {n: 0, way: [0, 0, 0], who: , from: nobody, where: {sphere: 1}, mood: "'sad'", near: false}
		react:
		  news:
		    set:
		      {n: event.n, way: event.way * n, who: event.who, from: event.sender, where: event.where,
		       mood: event.mood, near: distance(event.position) < 1.5}`)
	w.Run(2)
	for expression, want := range map[string]string{
		"way.z": "12 12 12", "who": "3 3 3", "from": "0 0 0", "where": "home home home", "mood": "glad glad glad", "near": "1 1 0",
	} {
		expect(t, w, expression, want)
	}
}

func TestValuesFromTheHostKeepTheirTypes(t *testing.T) {
	w := scenetest.Load(t, row, "it.yaml", `
		vars: {push: [0, 0, 0], gap: 0, known: false, relayed: [0, 0, 0]}
		states: {a: }
		react:
		  kick:
		    - set: {push: -event.way * event.power, gap: distance(event.by), known: event.by}
		    - send: {event: relay, to: self, with: {way: event.way}}
		  relay: {set: {relayed: event.way}}`)
	dog := w.Frame().Entities[3].Handle
	if err := w.Send("kick", worlds.With("way", geom.Vec3{X: 1, Z: 2}), worlds.With("power", 3), worlds.With("by", dog)); err != nil {
		t.Fatal(err)
	}
	w.Run(2)
	for expression, want := range map[string]string{"push.z": "-6 -6 -6", "gap": "3 2 1", "known": "1 1 1", "relayed.z": "2 2 2"} {
		expect(t, w, expression, want)
	}
}

func TestAVariableHidesTheWordEvent(t *testing.T) {
	w := firstDoes(t, "{set: {total: event.y}}", "vars: {event: [1, 2, 3]}")
	w.Run(1)
	expect(t, w, "total", "2 2 2 2")
}

func TestJoinKeepsIDAndPlaceAndTakesTheRest(t *testing.T) {
	w := firstDoes(t, "[set: {heard: 7}, join: dogs]", "vars: {heard: 0}")
	w.Run(1)
	for expression, want := range map[string]string{
		"id": "0 1 2 3", "x": "0 1 2 3", "group": "dogs people people dogs", "index": "1 1 2 0",
		"state": "sit wait wait sit", "radius": "0.1 0.2 0.2 0.1", "heard": "0 0 0 0",
	} {
		expect(t, w, expression, want)
	}
}

func TestOneWhoIsDespawnedFinishesItsActionsAndBecomesNobody(t *testing.T) {
	w := firstDoes(t, "[despawn, set: {total: 5}, spawn: {group: dogs, points: [position]}]", "vars: {friend: nearest(people)}")
	expect(t, w, "friend", "1 0 1")
	w.Run(1)
	expect(t, w, "id * 10 + x", "11 22 33 40")
	expect(t, w, "total", "5 5 5 5")
	expect(t, w, "friend", "-1 1") // though the newcomer may have its slot
}

func TestASlipGetsOneErrorThatSaysWhy(t *testing.T) {
	for action, want := range map[string]string{
		"sned: a":                      `did you mean "send"?`,
		"send":                         `send needs "event"`,
		"send: ''":                     "an event needs a name",
		"send: {event: a, within: -1}": "within must be at least 0",
		"send: {event: a, to: home}":   "to must be an entity or a group, not a shape",
		"set":                          "set needs variables",
		"set: {totl: 1}":               `did you mean "total"?`,
		"set: {speed: 1}":              `only what is declared under "vars"`,
		"set: {total: position}":       "total must be a number, not a vector",
		"despawn: true":                "despawn takes no value",
		"join: dgs":                    `did you mean "dogs"?`,
		"spawn: {count: 1}":            `spawn needs "group"`,
		"send: {event: a, with: {n: 1}}, send: {event: a, with: {n: self}}, set: {total: event.n}": "sent here as an entity, but elsewhere as a number",
	} {
		got := scenetest.Refusal(t, row, "it.yaml", "states: {a: {enter: ["+action+"]}}")
		errors := slices.DeleteFunc(strings.Split(got, "\n"), func(line string) bool { return strings.HasPrefix(line, " ") })
		if len(errors) != 1 || !strings.Contains(got, want) {
			t.Errorf("%s: got %s\nwant only %s", action, got, want)
		}
	}
}
