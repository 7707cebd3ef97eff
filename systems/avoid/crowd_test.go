package avoid_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const second = 30 // ticks

// tightest returns the least distance between two agents, as a share of that at which they touch.
func tightest(all []worlds.Entity) float64 {
	least := math.Inf(1)
	for i := range all {
		for j := range i {
			least = min(least, all[i].Position.Sub(all[j].Position).Len()/(all[i].Radius+all[j].Radius))
		}
	}
	return least
}

func meanSpeed(all []worlds.Entity) (mean float64) {
	for _, e := range all {
		mean += e.Velocity.Len() / float64(len(all))
	}
	return mean
}

func arrivals(w scenetest.World) (count int) {
	for _, arrived := range w.Numbers("arrived") {
		count += int(arrived)
	}
	return count
}

func TestWalkersGetPast(t *testing.T) {
	const (
		one     = "spawn: {points: [[-6, 0, 0]]}"
		fifteen = "spawn: {formation: [3, 5], at: [-6, 0, 0]}"
	)
	for name, c := range map[string]struct {
		walkers, others, ground string
		seconds, count          int
	}{
		"a row who stand":                        {one, "spawn: {formation: [1, 7], spacing: 0.45}", "", 13, 1},
		"a row whose nearer end is on the left":  {one, "spawn: {formation: [1, 21], spacing: 0.45, at: [0, 0, 3]}", "", 13, 1},
		"a row whose nearer end is on the right": {one, "spawn: {formation: [1, 21], spacing: 0.45, at: [0, 0, -3]}", "", 13, 1},
		"a long row, for a crowd":                {fifteen, "spawn: {formation: [1, 19], spacing: 0.6}", "", 27, 15},
		"a row that ends at a wall on the left": {
			one, "spawn: {formation: [1, 10], spacing: 0.45, at: [0, 0, 0.75]}", "terrain: {plane: [20, 6]}", 15, 1,
		},
		"a row that ends at a wall on the right": {
			one, "spawn: {formation: [1, 10], spacing: 0.45, at: [0, 0, -0.75]}", "terrain: {plane: [20, 6]}", 15, 1,
		},
		"a giant":              {fifteen, "spawn: {points: [[0, 0, 0]]}, radius: 2", "", 30, 15},
		"a crowd, for a giant": {"spawn: {points: [[-12, 0, 0]]}, radius: 2", "spawn: {formation: [12, 12], at: [-3, 0, 0]}", "", 60, 1},
		"a pillar":             {fifteen, "", "obstacles: [{cylinder: [1, 3]}]", 20, 15},
		"a box":                {fifteen, "", "obstacles: [{box: [2, 3, 6]}]", 25, 15},
		"a box, dead ahead":    {one, "", "obstacles: [{box: [2, 3, 6]}]", 12, 1},
		"an alcove": {fifteen, "", `obstacles: [{box: [0.2, 3, 6]},
			  {box: [2, 3, 0.2], at: [-1, 0, 3]}, {box: [2, 3, 0.2], at: [-1, 0, -3]}]`, 30, 15},
	} {
		t.Run(name, func(t *testing.T) {
			w := scenetest.Load(t, fmt.Sprintf(`
				%s
				agents:
				  walkers: {%s, steer: [{seek: [6, 0, 0]}]}
				  others: {%s}`, c.ground, c.walkers, c.others))
			for range c.seconds * 5 {
				if gap := tightest(w.Run(second / 5)); gap < 0.9 {
					t.Fatalf("two came within %.2f of touching in tick %d", gap, w.Tick())
				}
			}
			if got := arrivals(w); got != c.count {
				t.Errorf("%d of %d arrived", got, c.count)
			}
		})
	}
}

// Seyfried et al. measured 1.9 people a second through a door of 1 m.
func TestADoorPassesWhatRealOnesDoAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{5, 12, 30, 120} {
		w := scenetest.Load(t, fmt.Sprintf(`
			tick_rate: %d
			terrain: {plane: [20, 10]}
			obstacles: [{box: [0.2, 3, 4.5], at: [0, 1.5, 2.75]}, {box: [0.2, 3, 4.5], at: [0, 1.5, -2.75]}]
			agents:
			  people:
			    spawn: {in: {box: [9, 2, 9], at: [-5, 0, 0]}, count: 150}
			    behaviour:
			      states: {go: {steer: [{seek: [8, 0, 0]}]}, gone: {enter: [despawn]}}
			      transitions: [{from: go, to: gone, when: x > 3}]`, rate))
		var left []int // after each second
		for range 100 {
			all := w.Run(rate)
			left = append(left, len(all))
			if gap := tightest(all); gap < 0.82 {
				t.Fatalf("at %d Hz two came within %.2f of touching", rate, gap)
			}
			for _, e := range all {
				p := e.Position
				if room := math.Hypot(max(math.Abs(p.X)-0.1, 0), max(0.5-math.Abs(p.Z), 0)); room < 0.199 {
					t.Fatalf("at %d Hz one is %.3f m from the wall", rate, room)
				}
			}
		}
		if flow := float64(left[10]-left[70]) / 60; flow < 1.7 || flow > 2.1 || left[99] > 0 {
			t.Errorf("at %d Hz %.2f pass a second, and %d are left", rate, flow, left[99])
		}
	}
}

// Adrian et al. measured 1.16 people a second through a gate of 0.5 m. Over seeds we give 1.0, with a deviation of 0.1.
func TestANarrowDoorPassesEveryone(t *testing.T) {
	for _, steer := range []string{"seek", "navigate"} {
		for width, least := range map[float64]float64{0.42: 0.5, 0.5: 0.75} {
			w := scenetest.Load(t, fmt.Sprintf(`
				terrain: {plane: [12, 8]}
				obstacles: [{box: [0.2, 3, 4], at: [0, 1.5, %[1]g]}, {box: [0.2, 3, 4], at: [0, 1.5, -%[1]g]}]
				measures: {door: {crossing: {line: [[0, 0, -1], [0, 0, 1]]}}}
				agents:
				  people:
				    spawn: {in: {box: [3, 2, 6], at: [-2, 0, 0]}, count: 40}
				    behaviour:
				      states: {go: {steer: [%[2]s: [5, 0, 0]]}, gone: {enter: [despawn]}}
				      transitions: [{from: go, to: gone, when: x > 3}]`, 2+width/2, steer))
			w.Run(int(45 / least * second))
			door := w.Measures()[0]
			if flow := door.Sum / (door.Last - door.First); door.Sum != 40 || flow < least || flow > 1.4 {
				t.Errorf("with %s, %g passed %g m at %.2f a second", steer, door.Sum, width, flow)
			}
		}
	}
}

func TestThoseWhoMeetHeadOnKeepRight(t *testing.T) {
	all := scenetest.Load(t, "agents: {people: {spawn: {formation: [2, 1], spacing: 8}, vars: {goal: -position}, steer: [seek: goal]}}").Run(7 * second / 2)
	if east, west := all[0].Position.Z, all[1].Position.Z; east < 0.15 || east > 0.5 || math.Abs(east+west) > 1e-3 {
		t.Errorf("they pass at z = %.2f and %.2f", east, west)
	}
}

func TestCounterflowClearsACorridor(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [50, 4]}
		agents:
		  people:
		    spawn: {in: {box: [36, 2, 4]}, count: 150}
		    vars: {goal: '[x < 0 ? 24 : -24, 0, z]'}
		    behaviour:
		      states: {go: {steer: [{seek: goal}]}, gone: {enter: [despawn]}}
		      transitions: [{from: go, to: gone, when: arrived}]`)
	if left := len(w.Run(65 * second)); left > 0 {
		t.Errorf("%d are gridlocked", left)
	}
}

func TestACrowdSettlesRoundOneGoal(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {count: 120}, steer: [{seek: [12, 0, 0]}]}}")
	all := w.Run(40 * second)
	if got := arrivals(w); got != 120 || meanSpeed(all) > 1e-3 || tightest(all) < 0.99 {
		t.Errorf("%d arrived, at %.3g m/s and %.2f of touching", got, meanSpeed(all), tightest(all))
	}
}

func TestAgentsAtOnePointEaseApart(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {points: [[0, 0, 0]], count: 600}}}")
	if speed := meanSpeed(w.Run(10 * second)); speed > 0.1 {
		t.Errorf("they still boil at %.2f m/s", speed)
	}
	if gap := tightest(w.Run(20 * second)); gap < 0.95 {
		t.Errorf("two are at %.2f of touching", gap)
	}
}

func TestPushSharesAContact(t *testing.T) {
	for _, c := range []struct{ left, right, share float64 }{{1, 1, 0.5}, {3, 1, 0.25}, {1, 0, 0}, {0, 0, 0.5}} {
		all := scenetest.Load(t, fmt.Sprintf(`
			agents:
			  left: {spawn: {points: [[-0.15, 0, 0]]}, push: %g}
			  right: {spawn: {points: [[0.15, 0, 0]]}, push: %g}`, c.left, c.right)).Run(second)
		if moved := -0.15 - all[0].Position.X; math.Abs(moved-0.1*c.share) > 0.003 || tightest(all) < 0.999 {
			t.Errorf("with pushes %g and %g the left yields %.4f m of 0.1", c.left, c.right, moved)
		}
	}
}

func TestWhatIsSwitchedOffIsNotDone(t *testing.T) {
	for name, c := range map[string]struct {
		settings, y       string
		swerves, overlaps bool
	}{
		"both on":        {"", "0", true, false},
		"no contacts":    {"collide: false", "0", true, false},
		"neither":        {"collide: false, avoidance: false", "0", false, true},
		"another storey": {"", "3", false, true},
	} {
		w := scenetest.Load(t, fmt.Sprintf(`
			terrain: [{plane: [20, 6]}, {plane: [20, 6], at: [0, 3, 0]}]
			agents:
			  east: {spawn: {points: [[-4, 0, 0]]}, steer: [{velocity: [1, 0, 0]}], %s}
			  west: {spawn: {points: [[4, %s, 0]]}, steer: [{velocity: [-1, 0, 0]}]}`, c.settings, c.y))
		var swerved, overlapped bool
		for range 8 * second {
			all := w.Run(1)
			swerved = swerved || all[0].Position.Z != 0 || all[1].Position.Z != 0
			overlapped = overlapped || all[0].Position.Sub(all[1].Position).Flat().Len() < 0.3
		}
		if swerved != c.swerves || overlapped != c.overlaps {
			t.Errorf("%s: swerved is %v and overlapped is %v", name, swerved, overlapped)
		}
	}
}

func TestContactsHoldWithoutAvoidance(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  walker: {spawn: {points: [[-3, 0, 0]]}, steer: [{velocity: [1, 0, 0]}], avoidance: false}
		  stander: {spawn: {points: [[0, 0, 0]]}}`)
	for range 8 * second {
		if gap := tightest(w.Run(1)); gap < 0.9 {
			t.Fatalf("they came within %.2f of touching", gap)
		}
	}
	if moved := w.Run(0)[1].Position.Len(); moved < 0.1 {
		t.Errorf("the one who stood was pushed only %.2f m", moved)
	}
}

func TestFarFromTheOriginIsAsAtIt(t *testing.T) {
	ends := func(centre geom.Vec3) []worlds.Entity {
		return slices.Clone(scenetest.Load(t, fmt.Sprintf(`
			terrain: {plane: [30, 30], at: &centre [%g, %g, %g]}
			obstacles: [{cylinder: [0.7, 4], at: *centre}]
			vars: {centre: *centre}
			agents:
			  people:
			    spawn: {formation: [4, 4], spacing: 1.5, at: centre}
			    vars: {goal: 'centre + [(index %% 3 - 1) * 7 + 0.3, 0, index - 7.7]'}
			    steer: [{seek: goal}]`, centre.X, centre.Y, centre.Z)).Run(3 * second))
	}
	centre := geom.Vec3{X: 5000, Y: 300, Z: -5000}
	far := ends(centre)
	for i, near := range ends(geom.Vec3{}) {
		if apart := far[i].Position.Sub(centre).Sub(near.Position).Len(); apart > 0.005 {
			t.Errorf("agent %d ends %.4f m away", i, apart)
		}
	}
}
