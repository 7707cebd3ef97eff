package worlds_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// timelineScene has one agent and ten ticks a second, and ends where its timeline begins.
const timelineScene = `
	tick_rate: 10
	vars: {n: 0, wind: [0, 0, 0]}
	shapes: {pen: {box: [9, 9, 9]}}
	agents:
	  people:
	    spawn: {points: [[0, 0, 0]]}
	    preferred_speed: 1
	    behaviour: {vars: {heard: 0}, states: {a: }, react: {bell: {set: {heard: heard + event.size}}}}
	timeline: `

func TestTimelineTickByTick(t *testing.T) {
	const count = "set: {n: n + 1}"
	for _, c := range []struct {
		timeline, expression string
		want                 []float64 // for the newest agent, after each tick
	}{
		{"{time: 0s, " + count + "}", "n", []float64{1, 1, 1}},
		{"{time: 0.16s, " + count + "}", "n", []float64{0, 0, 1, 1}},
		{"{every: 0.2s, " + count + "}", "n", []float64{1, 1, 2, 2, 3}},
		{"{every: 1ms, " + count + "}", "n", []float64{1, 2, 3}},
		{"{time: 0.1s, every: 0.2s, until: 0.3s, " + count + "}", "n", []float64{0, 1, 1, 2, 2, 2}},
		{"{when: round(time * 10) % 3 > 0, " + count + "}", "n", []float64{0, 1, 1, 1, 2, 2}},
		{"{when: true, time: 0.2s, " + count + "}", "n", []float64{0, 0, 1, 1}},
		{"{when: time > 0.25, until: 0.2s, " + count + "}", "n", []float64{0, 0, 0, 0}},
		{"{when: n < 2, every: 0.1s, " + count + "}", "n", []float64{1, 2, 2}},
		{"[{time: 0s, set: {n: 2}}, {when: n == 2, configure: {vars.n: n * 3}, " + count + "}]", "n", []float64{7, 7}},
		{"{time: 0.1s, send: {event: bell, with: {size: 4}}}", "heard", []float64{0, 4, 4}},
		{"{time: 0s, send: {event: bell, at: [3, 0, 0], within: 2, with: {size: 4}}}", "heard", []float64{0, 0}},
		{"{when: count(people) < 3, every: 0.1s, spawn: {group: people, in: pen}}", "id", []float64{1, 2, 2}},

		{"{time: 0.1s, configure: {shapes: {pen: {enabled: false}}}}", "inside(pen)", []float64{1, 0}},
		{"{time: 0.1s, configure: {vars.n: 8}, over: 0.4s}", "n", []float64{0, 2, 4, 6, 8, 8}},
		{"{time: 0s, configure: {vars.wind: [0, 0, 4]}, over: 0.2s}", "wind.z", []float64{2, 4, 4}},
		{"{time: 0s, configure: {agents.people.vars.heard: 3}, over: 0.3s}", "heard", []float64{1, 2, 3, 3}},
		{"[{time: 0s, configure: {vars.n: 8}, over: 0.4s}, {time: 0.2s, configure: {vars.n: 0}, over: 0.2s}]", "n", []float64{2, 4, 2, 0, 0}},
		{
			"[{time: 0s, configure: {agents.people.preferred_speed: 5}, over: 0.4s}, {time: 0.2s, spawn: {group: people, in: pen}}]",
			"preferred_speed", []float64{2, 3, 4, 5, 5},
		},
	} {
		w, twin := scenetest.Load(t, timelineScene+c.timeline), scenetest.Load(t, timelineScene+c.timeline)
		var got []float64
		for range c.want {
			// Each tick is run by the other world, so all that the timeline keeps must be in the snapshot.
			if err := twin.Restore(w.Snapshot(nil)); err != nil {
				t.Fatal(err)
			}
			w, twin = twin, w
			w.Run(1)
			values := w.Numbers(c.expression)
			got = append(got, values[len(values)-1])
		}
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s: %s is %v, want %v", c.timeline, c.expression, got, c.want)
		}
	}
}

func TestTimelineSlips(t *testing.T) {
	for cue, want := range map[string]string{
		"{send: bell}":                                                 `needs "time", "every" or "when"`,
		"{tiem: 1s, send: bell}":                                       `did you mean "time"?`,
		"{time: 1s}":                                                   "does nothing",
		"{time: soon, send: bell}":                                     "must be a duration",
		"{every: 0s, send: bell}":                                      "above 0",
		"{time: 1s, until: 2s, send: bell}":                            "this entry has neither",
		"{time: 2s, every: 1s, until: 1s, send: bell}":                 "until is before time",
		"{time: 2s, every: 1s, until: x, send: bell}":                  "must be a duration",
		"{time: 1s, over: 1s, set: {n: 1}}":                            `over is for "configure"`,
		"{time: 1s, despawn: }":                                        "belongs in a behaviour",
		"{time: 1s, send: {event: bell, within: 2}}":                   `"within" needs "at"`,
		"{time: 1s, set: {heard: 1}}":                                  `no variable "heard"`,
		"{when: x > 1, send: bell}":                                    "has no meaning here",
		"{when: distance(pen) > 1, send: bell}":                        "here there is none",
		"{time: 1s, configure: {}}":                                    "paths with their values",
		"{time: 1s, configure: {tick_rate: 60}}":                       "not a value that can change",
		"{time: 1s, configure: {vars.m: 1}}":                           `did you mean "vars.n"?`,
		"{time: 1s, configure: {vars.wind: 1}}":                        "must be a vector",
		"{time: 1s, configure: {shapes.pen.enabled: false}, over: 1s}": "cannot change gradually",
		"[3]": "an entry of timeline must be keys and values",
	} {
		_, err := worlds.Check("scene.yaml", worlds.FS(scenetest.Files(timelineScene+cue)))
		if got := messagesOf(err); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want only %s", cue, got, want)
		}
	}
}
