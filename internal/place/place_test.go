package place_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

const second = 30 // ticks

// counter takes the keys of its place, and the actions with which one who has been served leaves.
const counter = `
	terrain: {plane: [40, 20]}
	places: {desk: {%s}}
	agents:
	  others: {steer: [seek: [15, 0, 5]]}
	  people:
	    spawn: {in: {box: [6, 2, 12], at: [-14, 0, 0]}, count: 10}
	    behaviour:
	      states:
	        idle: {}
	        queue: {enter: [claim: desk], steer: [seek: slot]}
	        pay: {}
	        done: {enter: [%s], steer: [seek: [15, 0, 0]]}
	      transitions:
	        - {from: idle, to: queue, when: time >= (index * 7 %% 10) * 0.2}
	        - {from: queue, to: pay, when: claimed and arrived}
	        - {from: pay, to: done, after: 1s}`

const oneDesk = "points: [[0, 0, 0]], queue: {line: [[-1, 0, 0], [-3, 0, 0], [-3, 0, 2]]}"

func TestTheFirstToComeIsTheFirstServedHoweverTheLastOneLeft(t *testing.T) {
	for _, leave := range []string{"release", "despawn", "join: others"} {
		w := scenetest.Load(t, fmt.Sprintf(counter, oneDesk, leave))
		var order []uint32
		for range 70 * second {
			frame, paying := w.Run(1), 0
			for _, e := range frame {
				if e.State != 2 {
					continue
				}
				if paying++; paying > 1 || e.Position.Len() > 0.5 {
					t.Fatalf("with %s, %d pay in tick %d, and one is at %v", leave, paying, w.Tick(), e.Position)
				}
				if !slices.Contains(order, e.Index*7%10) {
					order = append(order, e.Index*7%10)
				}
			}
		}
		if len(order) != 10 || !slices.IsSorted(order) {
			t.Errorf("with %s they were served in the order %v", leave, order)
		}
	}
}

func TestAQueueFollowsItsLineAndRunsOnToAWall(t *testing.T) {
	w := scenetest.Load(t, fmt.Sprintf(counter, oneDesk+", spacing: 1", "")+"\nobstacles: [{box: [4, 2, 1], at: [-3, 0, 6.3]}]")
	w.Run(2 * second)
	ranks, xs, zs := w.Numbers("queue_rank"), w.Numbers("slot.x"), w.Numbers("slot.z")
	for i, rank := range ranks {
		want := geom.Vec2{X: -1 - min(rank, 2), Z: min(max(rank-2, 0), 5.5)}
		if rank >= 0 && want.Sub(geom.Vec2{X: xs[i], Z: zs[i]}).Len() > 1e-3 {
			t.Errorf("rank %g is to wait at %g, %g and not at %v", rank, xs[i], zs[i], want)
		}
	}
	if slices.Max(ranks) != 8 || w.Numbers("desk.waiting")[0] != 9 || w.Numbers("desk.free")[0] != 0 {
		t.Errorf("the ranks are %v", ranks)
	}
}

func TestClaimsChooseTheNearestFreeSlotAndThenTheShortestQueue(t *testing.T) {
	w := scenetest.Load(t, `
		places:
		  pair: {points: seats.csv}
		  lone: {points: [[20, 0, 0]]}
		agents:
		  people:
		    spawn: {points: [[19, 0, 0], [9, 0, 0], [8, 0, 0], [7, 0, 0], [18, 0, 0], [6, 0, 0]]}
		    behaviour:
		      states: {wait: {enter: [claim: [pair, lone], claim: [lone, pair]]}}`, "seats.csv", "x,z\n0,0\n5,0\n")
	for expression, want := range map[string][]float64{
		"slot.x":     {20, 5, 0, 7, 18, 6}, // with no line, the rest wait where they are
		"claimed":    {1, 1, 1, 0, 0, 0},
		"queue_rank": {-1, -1, -1, 1, 0, 0}, // of two who came at once, the nearer is first
		"pair.x":     {5, 5, 0, 7, 5, 6},
	} {
		if got := w.Numbers(expression); !slices.Equal(got, want) {
			t.Errorf("%s is %v, not %v", expression, got, want)
		}
	}
}

func TestOneWhoGivesUpLeavesNoGap(t *testing.T) {
	w := scenetest.Load(t, `
		places: {desk: {points: [[0, 0, 0]], queue: {line: [[1, 0, 0], [9, 0, 0]]}}, other: {points: [[0, 0, 9]]}}
		agents:
		  people:
		    spawn: {formation: [5, 1], at: [4, 0, 0]}
		    behaviour:
		      states: {wait: {enter: [claim: desk]}, quit: {enter: [release, release]}, swap: {enter: [claim: other]}}
		      transitions: [{from: wait, to: quit, when: index == 2}, {from: wait, to: swap, when: index == 1}]`)
	w.Run(1)
	if got := w.Numbers("slot.x"); !slices.Equal(got, []float64{0, 0, math.Inf(1), 1, 1.6}) {
		t.Errorf("the slots are at %v", got)
	}
}

func TestAReloadFreesTheClaimsThatNothingWouldRelease(t *testing.T) {
	const first = "states: {wait: {enter: [claim: desk]}}"
	for text, want := range map[string]float64{
		first + " # as it was": 2,
		"states: {wait: {}}":   -1,
		"{states: {idle: , late: {enter: [claim: desk]}}, transitions: [{from: idle, to: late, after: 9s}]}": -1,
	} {
		w := scenetest.Load(t, "places: {desk: {points: [[0, 0, 0]]}}\nagents: {people: {spawn: {count: 3}, behaviour: a.fsm.yaml}}", "a.fsm.yaml", first)
		if err := w.Reload("a.fsm.yaml", []byte(text)); err != nil {
			t.Fatal(err)
		}
		if w.Run(2); w.Numbers("desk.waiting - desk.free")[0] != want {
			t.Errorf("with %s, %v wait and %v are free", text, w.Numbers("desk.waiting"), w.Numbers("desk.free"))
		}
	}
}

func TestWhatIsWrongWithAPlaceIsNamed(t *testing.T) {
	for scene, want := range map[string]string{
		fmt.Sprintf(counter, "", "release"):                                         `needs "points"`,
		fmt.Sprintf(counter, "points: []", "release"):                               "a list of points",
		fmt.Sprintf(counter, "points: [0, 0, 0]", "release"):                        "a list of points",
		fmt.Sprintf(counter, "points: [[25, 0, 0]]", "release"):                     "no walkable ground at [25, 0, 0]",
		fmt.Sprintf(counter, "points: [[0, 0, 0]], queue: {sphere: 1}", "release"):  "needs a polyline",
		fmt.Sprintf(counter, "points: [[0, 0, 0]], spacing: 1", "release"):          "has a queue",
		fmt.Sprintf(counter, oneDesk, "claim: dask"):                                `unknown place "dask"`,
		fmt.Sprintf(counter, oneDesk, "claim: []"):                                  "needs the name of a place",
		fmt.Sprintf(counter, oneDesk, "") + "\ntimeline: [{time: 1s, claim: desk}]": "behaviour of agents",
		fmt.Sprintf(counter, oneDesk, "") + "\nvars: {desk: 1}":                     "is taken",
	} {
		if got := scenetest.Refusal(t, scene); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}
