package steer_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

const second = 30 // ticks

// alone loads a scene whose first entity is an agent at the origin. The rest may add groups, or keys of the scene.
func alone(t *testing.T, settings string, rest ...string) scenetest.World {
	t.Helper()
	return scenetest.Load(t, "agents:\n  one: {spawn: {points: [[0, 0, 0]]}, "+settings+"}\n"+strings.Join(rest, "\n"))
}

func TestVelocitiesInClosedForm(t *testing.T) {
	// Each tick takes up a twelfth of the difference from the velocity that is wanted.
	risen := 1 - math.Pow(11.0/12, second)
	const unlimited = ", max_speed: 100, max_force: 100"
	for settings, want := range map[string]geom.Vec3{ // after a second
		"steer: [{velocity: [1, 5, -0.5]}]":                                      {X: risen, Z: -risen / 2},
		"steer: [{seek: [0, 0, 90]}]":                                            {Z: 1.34 * risen},
		"steer: [{seek: [0, 0, 90]}], preferred_speed: 2":                        {Z: 2 * risen},
		"steer: [{flee: [3, 0, 4]}], preferred_speed: 1":                         {X: -0.6 * risen, Z: -0.8 * risen},
		"steer: [{flee: {target: [3, 0, 4], within: 4.9}}]":                      {},
		"steer: [{force: [3, 0, 0]}]" + unlimited:                                {X: 3},
		"steer: [{force: [3, 0, 0]}], max_speed: 1.5":                            {X: 1.5},
		"steer: [{force: [9, 0, 0]}]":                                            {X: 2.5},
		"steer: [{force: [3, 0, 4]}], max_force: 1":                              {X: 0.6, Z: 0.8},
		"steer: [{force: [1, 0, 0]}], force: [0, 0, 1]":                          {X: 1, Z: 1},
		"force: [1, 0, 0]":                                                       {X: 0.4 * risen},
		"force: [2, 0, 0], max_force: 0":                                         {X: 2},
		"steer: [{force: [2, 0, 0]}, {force: {value: [0, 0, 1], weight: 3}}]":    {X: 0.5, Z: 0.75},
		"steer: [{force: [1, 0, 0]}, {force: {value: [0, 0, 1], weight: 0}}]":    {X: 1},
		"steer: [{force: [1, 0, 0]}, {separate: {}}, {align: {}}, {cohere: {}}]": {X: 1},
		"steer: [{force: [1, 0, 0]}, {seek: one}, {avoid: {}}, {obstacle: {}}]":  {X: 1},
	} {
		if got := alone(t, settings).Run(second)[0].Velocity; got.Sub(want).Len() > 1e-4 {
			t.Errorf("with {%s} the velocity is %v, want %v", settings, got, want)
		}
	}
}

func TestSeekStopsAtItsPointAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{5, 30, 240} {
		w := alone(t, "steer: [{seek: [6, 0, 0]}]", fmt.Sprint("tick_rate: ", rate))
		arrived := 0.0
		for range 10 * rate {
			if x := w.Run(1)[0].Position.X; x > 6.01 {
				t.Fatalf("at %d Hz it overshoots to %g", rate, x)
			}
			if arrived == 0 && w.Numbers("arrived")[0] == 1 {
				arrived = w.Frame().Time
			}
		}
		// 5.5 m at 1.34 m/s, and 0.4 s to get going.
		e := w.Run(0)[0]
		if math.Abs(arrived-4.6) > 0.25 || e.Position.X < 5.9 || e.Velocity != (geom.Vec3{}) {
			t.Errorf("at %d Hz it arrives at %.2f s, and ends at %v with velocity %v", rate, arrived, e.Position, e.Velocity)
		}
	}
}

func TestArrivalAtEachKindOfTarget(t *testing.T) {
	const rest = `  statue: {spawn: {points: [[6, 0, 0]]}, radius: 1}
		shapes: {zone: {box: [2, 2, 2], at: [0, 0, 6]}, kiosk: {box: [2, 2, 2], at: [-6, 0, 0]}}
		obstacles: [kiosk]`
	for target, want := range map[string]float64{ // how far it has gone when it arrives
		"[0, 0, -6]":                      5.5,
		"{target: [0, 0, -6], within: 2}": 4,
		"zone":                            4.5,
		"{target: zone, within: 0}":       5,
		"kiosk":                           4.5,
		"statue":                          4.5,
		"nearest(statue)":                 4.5,
	} {
		w := alone(t, "steer: [{seek: "+target+"}]", rest)
		for w.Tick() < 10*second && w.Numbers("arrived")[0] == 0 {
			w.Run(1)
		}
		if got := w.Run(0)[0].Position.Len(); math.Abs(got-want) > 0.1 || w.Tick() == 10*second {
			t.Errorf("seeking %s it arrives after %.2f m and %d ticks, want %g m", target, got, w.Tick(), want)
		}
	}
}

func TestArrivalHoldsUntilTheTargetChanges(t *testing.T) {
	w := alone(t, "steer: [{seek: goal}]", "vars: {goal: [1, 0, 0]}", "timeline: [{time: 5s, set: {goal: [1, 0, 9]}}]")
	w.Run(5 * second)
	before := w.Numbers("arrived")[0]
	w.Run(1)
	if after := w.Numbers("arrived")[0]; before != 1 || after != 0 {
		t.Errorf("arrived goes from %g to %g", before, after)
	}
}

func TestNobodyArrivesFromAnotherStorey(t *testing.T) {
	w := alone(t, "steer: [{seek: [2, 3, 0]}]", "terrain: [{plane: [9, 9]}, {plane: [9, 9], at: [0, 3, 0]}]")
	if p := w.Run(6 * second)[0].Position; p.Y != 0 || w.Numbers("arrived")[0] != 0 {
		t.Errorf("it is at %v, and arrived is %v", p, w.Numbers("arrived"))
	}
}

const quarry = "  quarry: {spawn: {points: [[8, 0, -6]]}, steer: [{velocity: [0, 0, 1.2]}]}"

func TestPursueCutsItsQuarryOff(t *testing.T) {
	w := alone(t, "preferred_speed: 1.6, steer: [{pursue: quarry}]", quarry)
	// The straight way to where they meet takes 5 s.
	w.Run(6 * second)
	if w.Numbers("arrived")[0] != 1 {
		t.Errorf("it is still %.2f m away", w.Numbers("distance(nearest(quarry))")[0])
	}
}

func TestSeekFollowsAWalkerAtADistance(t *testing.T) {
	w := alone(t, "preferred_speed: 1.6, steer: [{seek: quarry}]", quarry)
	w.Run(30 * second)
	if got := w.Numbers("distance(nearest(quarry))")[0]; got < 0.5 || got > 1.5 {
		t.Errorf("it follows at %.2f m", got)
	}
}

func TestPathKeepsItsOffsetToTheEnd(t *testing.T) {
	const line = "along: {line: [[0, 0, -1], [9, 0, -1], [9, 0, 9]]}"
	for keys, want := range map[string]geom.Vec3{
		line:                        {X: 8, Z: 9},
		line + ", max_offset: 0.25": {X: 8.75, Z: 9},
		"along: {line: [[9, 0, 9], [9, 0, -1], [0, 0, -1]]}, reverse: true": {X: 8, Z: 9},
	} {
		w := alone(t, "steer: [{path: {"+keys+"}}]")
		if got := w.Run(20 * second)[0].Position; got.Sub(want).Len() > 0.1 || w.Numbers("arrived")[0] != 1 {
			t.Errorf("with {%s} it ends at %v, want to arrive at %v", keys, got, want)
		}
	}
}

func TestAClosedPathIsFollowedForEver(t *testing.T) {
	w := alone(t, "steer: [{path: {along: {line: [[0, 0, 0], [5, 0, 0], [5, 0, 5], [0, 0, 5], [0, 0, 0]]}}}]")
	for range 60 {
		e := w.Run(second)[0]
		fromMiddle := max(math.Abs(e.Position.X-2.5), math.Abs(e.Position.Z-2.5))
		if math.Abs(fromMiddle-2.5) > 0.4 || e.Velocity.Len() < 0.8 || w.Numbers("arrived")[0] != 0 {
			t.Fatalf("in tick %d it is at %v with velocity %v", w.Tick(), e.Position, e.Velocity)
		}
	}
}

func TestWanderStaysInItsShape(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {count: 6}, steer: [{wander: {in: {cylinder: [5, 2]}}}]}}")
	pace := 0.0
	for range 60 {
		for _, e := range w.Run(second) {
			if e.Position.Len() > 5.5 {
				t.Fatalf("one has strayed to %v", e.Position)
			}
			pace += e.Velocity.Len() / (60 * 6)
		}
	}
	if pace < 1.1 {
		t.Errorf("they stroll at only %.2f m/s", pace)
	}
}

func TestNeighbourlyForces(t *testing.T) {
	const other = "  other: {spawn: {points: [[1, 0, 0]]}, avoidance: false, collide: false, %s}"
	if p := alone(t, "steer: [{separate: {of: other, within: 3}}]", fmt.Sprintf(other, "")).Run(20 * second)[0].Position; p.X > -1.95 || p.X < -2.6 {
		t.Errorf("separate ends at %v, want just past 3 m from x = 1", p)
	}
	if p := alone(t, "steer: [{cohere: other}]", fmt.Sprintf(other, "")).Run(20 * second)[0].Position; math.Abs(p.X-1) > 0.01 {
		t.Errorf("cohere ends at %v, want x = 1", p)
	}
	leader := fmt.Sprintf(other, "steer: [{velocity: [0, 0, -1.3]}]")
	if v := alone(t, "steer: [{align: other}]", leader).Run(6 * second)[0].Velocity; v.Sub(geom.Vec3{Z: -1.34}).Len() > 0.01 {
		t.Errorf("align ends with velocity %v, want its own pace along -z", v)
	}
}

func TestSwervingForcesGetPastWithoutAvoidance(t *testing.T) {
	for entry, rest := range map[string]string{
		"avoid: post":  "  post: {spawn: {points: [[6, 0, 0]]}}",
		"obstacle: {}": "obstacles: [{cylinder: [0.5, 3], at: [6, 0, 0]}]",
	} {
		w := alone(t, "avoidance: false, collide: false, steer: [{seek: [12, 0, 0]}, {"+entry+"}]", rest)
		closest := math.Inf(1)
		for range 11 * second {
			closest = min(closest, w.Run(1)[0].Position.Sub(geom.Vec3{X: 6}).Len())
		}
		if closest < 0.4 || w.Numbers("arrived")[0] != 1 {
			t.Errorf("with {%s} it comes within %.2f m, and arrived is %v", entry, closest, w.Numbers("arrived")[0])
		}
	}
}

func TestBadEntriesAreRefused(t *testing.T) {
	for entry, want := range map[string]string{
		"seak: [0, 0, 0]":                 `did you mean "seek"`,
		"seek: {}":                        "target",
		"seek: 3":                         "must be a point",
		"wander: {weight: -1}":            "at least 0",
		"path: {along: {box: [1, 1, 1]}}": "needs a polyline",
	} {
		if got := scenetest.Refusal(t, "agents: {one: {steer: [{"+entry+"}]}}"); !strings.Contains(got, want) {
			t.Errorf("{%s} is refused with %s", entry, got)
		}
	}
}
