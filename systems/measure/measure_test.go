package measure_test

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const second = 30 // ticks

// expect holds figures, named as in "door.count", to values. NaN is for one that must be left out.
func expect(t *testing.T, w scenetest.World, within float64, wanted map[string]float64) {
	t.Helper()
	figures := map[string]float64{}
	for _, m := range w.Measures() {
		for _, figure := range m.Statistics() {
			figures[m.Name+"."+figure.Name] = figure.Value
		}
	}
	for name, want := range wanted {
		if got, ok := figures[name]; ok == math.IsNaN(want) || math.Abs(got-want) > within*math.Abs(want) {
			t.Errorf("%s is %g (%v), not %g", name, got, ok, want)
		}
	}
}

// In a lattice that marches, flow is density times speed.
func TestAMarchGivesItsClosedForms(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {patch: {box: [4, 2, 4]}}
		agents:
		  east: {spawn: {formation: [40, 4], at: [-10, 0, 0]}, steer: [velocity: [1.5, 0, 0]], avoidance: false}
		  west: {spawn: {points: [[5, 0, 3]]}, steer: [velocity: [-1, 0, 0]], avoidance: false}
		measures:
		  line: {crossing: {line: [[0, 0, -2], [0, 0, 2]]}, from: 4s, until: 16s}
		  bent: {crossing: {line: [[0, 0, -2], [1, 0, 0.5], [0, 0, 4]]}}
		  few: {crossing: {line: [[0, 0, -2], [0, 0, 4]]}, of: west}
		  crowding: {density: patch, from: 4s, until: 16s}
		  pace: {speed: patch, from: 4s}
		  empty: {speed: {box: [1, 1, 1], at: [0, 0, 9]}}`)
	w.Run(25 * second)
	expect(t, w, 0.004, map[string]float64{
		"line.count": 72, "line.backward": 0, "line.flow_per_metre": 71.0 / 68 * 1.5,
		"bent.forward": 30 + 3*31, "bent.backward": 1, "few.count": 1, "few.flow": math.NaN(),
		"crowding.mean": 1, "crowding.area": 16, "pace.mean": 1.5, "empty.mean": math.NaN(),
	})
	expect(t, w, 0.02, map[string]float64{"few.first": 5.4, "few.last": 5.4})
}

func TestOneWhoDithersOnALineCrossesOnce(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  dithers: {spawn: {points: [[-1, 0, 0]]}, steer: [seek: '[time < 10 ? 0.15 * sin(time * 180) : 2, 0, 0]']}
		  paces: {spawn: {points: [[-1, 0, 3]]}, steer: [seek: '[time < 4 or time > 8 ? 1 : -1, 0, 3]']}
		measures:
		  a: {crossing: &line {line: [[0, 0, -5], [0, 0, 5]]}, of: dithers}
		  b: {crossing: *line, of: [paces]}`)
	w.Run(13 * second)
	expect(t, w, 0, map[string]float64{"a.forward": 1, "a.backward": 0, "b.forward": 2, "b.backward": 1})
}

func TestStoreysAndObstaclesAreToldApart(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: [{plane: [20, 6], at: [0, 2, 0]}, {plane: [20, 6], at: [0, 5, 0]}]
		obstacles: [{box: [1, 1, 1], at: [5, 2.5, 0]}]
		agents:
		  people: {spawn: {points: [[-1, 2, 0], [-1, 5, 0], [-1, 5, 2]]}, steer: [velocity: [1, 0, 0]]}
		measures:
		  low: {crossing: {line: [[0, 0, -3], [0, 0, 3]]}}
		  high: {crossing: {line: [[0, 5, -3], [0, 5, 3]]}}
		  lower: {density: {box: [4, 2, 10], at: [5, 2, 0]}}
		  both: {density: {box: [20, 20, 20]}}
		  round: {density: {cylinder: [2, 1], at: [0, 5, 0]}}`)
	w.Run(3 * second)
	expect(t, w, 0.01, map[string]float64{
		"low.count": 1, "high.count": 2, "lower.area": 23, "both.area": 239, "both.mean": 3.0 / 239, "round.area": 4 * math.Pi,
	})
}

func TestStaysAreTimedThroughInnerStatesAndDeparturesAndWindBack(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  others: {}
		  people:
		    spawn: {count: 3}
		    behaviour:
		      states:
		        busy: {states: {a: , b: , gone: {enter: [despawn]}, moved: {enter: [join: others]}}}
		        rest: {}
		      transitions:
		        - {from: a, to: b, after: 1s}
		        - {from: b, to: rest, after: 1s, when: index == 0}
		        - {from: b, to: gone, after: 2s, when: index == 1}
		        - {from: b, to: moved, after: 6s}
		measures: {busy: {time_in: busy}, a: {time_in: a}, rest: {time_in: rest}}`)
	w.Run(5 * second / 2)
	early := w.Snapshot(nil)
	for range 2 {
		expect(t, w, 0, map[string]float64{"busy.count": 1, "busy.mean": 2})
		w.Run(8 * second)
		expect(t, w, 0, map[string]float64{
			"busy.count": 3, "busy.mean": 4, "busy.max": 7, "a.count": 3, "a.mean": 1, "rest.count": 0, "rest.mean": math.NaN(),
		})
		if err := w.Restore(early); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatIsWrongWithAMeasureIsNamed(t *testing.T) {
	for measure, want := range map[string]string{
		"every: 1s":                  "just one of",
		"density: hall, speed: hall": "just one of",
		"crossing: hall":             "needs a polyline",
		"density: hal":               `unknown shape "hal"`,
		"density: {box: [1, 1, 1], at: [0, 3, 0]}": "no walkable ground",
		"time_in: wiat":                    `state "wiat"`,
		"speed: hall, of: peple":           `agents "peple"`,
		"speed: hall, from: 2s, until: 1s": "later than",
		"speed: hall, every: 0s":           "every",
	} {
		scene := "shapes: {hall: {box: [4, 2, 4]}}\nagents: {people: {behaviour: {states: {wait: }}}}\nmeasures: {it: {" + measure + "}}"
		if got := scenetest.Refusal(t, scene); !strings.Contains(got, want) {
			t.Errorf("for %s, %q does not say %q", measure, got, want)
		}
	}
}

func TestQueueingAndMeasuringAllocateNothing(t *testing.T) {
	w := scenetest.Open(t, "scene.yaml", worlds.Threads(1), worlds.FS(scenetest.Files(`
		places: {desk: {points: [[0, 0, 0]], queue: {line: [[-1, 0, 0], [-2, 0, 0]]}}}
		agents:
		  people:
		    spawn: {count: 8}
		    behaviour:
		      states: {queue: {enter: [claim: desk], exit: [release], steer: [seek: slot]}, leave: {steer: [seek: [-7, 0, 2]]}}
		      transitions: [{from: queue, to: leave, when: claimed and arrived}, {from: leave, to: queue, after: 2s}]
		measures: {a: {crossing: {line: [[-1, 0, -5], [-1, 0, 5]]}}, b: {density: {sphere: 2}}, c: {time_in: queue}}`)))
	w.Run(60 * second)
	before := w.Measures()[2].Weight
	allocations := testing.AllocsPerRun(1, func() {
		for range 10 * second {
			if err := w.Step(); err != nil {
				t.Fatal(err)
			}
		}
	})
	if served := w.Measures()[2].Weight - before; allocations > 0 || served < 5 {
		t.Errorf("serving %g allocates %g times", served, allocations)
	}
}
