package walk_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func hops(w scenetest.World) (all []components.Hop) {
	store, handles := w.Entities()
	for _, e := range w.Frame().Entities {
		all = append(all, *handles.Hop.Get(store, e.Handle))
	}
	return all
}

// beside lists a face's neighbours on a plane of n by n.
func beside(face int32, n int32) (faces []int32) {
	for other := range n * n {
		if dx, dz := other%n-face%n, other/n-face/n; dx*dx+dz*dz == 1 {
			faces = append(faces, other)
		}
	}
	return faces
}

func TestTheRulesOfHopping(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n := rapid.Int32Range(2, 6).Draw(r, "side")
		slow := rapid.Int32Range(0, n*n).Draw(r, "slow")
		w := scenetest.Load(t, fmt.Sprintf(`
			seed: %d
			walkers:
			  slow: {surface: {plane: [6, 6], cells: %d}, spawn: {count: %d}, hop_time: 0.1s}
			  fast: {surface: {plane: [6, 6], cells: %[2]d}, spawn: {count: %[4]d}, hop_time: 0.07s, steer: [%s]}
			`, rapid.Int32().Draw(r, "seed"), n, slow, rapid.Int32Range(0, n*n-slow).Draw(r, "fast"), rapid.SampledFrom([]string{"", "{flee: slow}"}).Draw(r, "steer")))
		defer w.Close()
		for range 20 {
			before, held := hops(w), map[int32]bool{}
			for _, h := range before {
				held[h.Face], held[h.Next] = true, true
			}
			w.Run(1)
			after, holder := hops(w), map[int32]int{}
			for i, h := range after {
				for _, face := range []int32{h.Face, h.Next} {
					if other, taken := holder[face]; taken && other != i {
						r.Fatalf("walkers %d and %d share face %d", other, i, face)
					}
					holder[face] = i
				}
			}
			for i, was := range before {
				if was.Ticks != 0 {
					continue
				}
				open := slices.DeleteFunc(beside(was.Face, n), func(f int32) bool { _, taken := holder[f]; return held[f] || taken })
				next := after[i].Next
				switch {
				case next != was.Face && (held[next] || !slices.Contains(beside(was.Face, n), next)):
					r.Fatalf("walker %d went from %d to %d", i, was.Face, next)
				case len(open) > 0 && (next == was.Face || next == was.Last):
					r.Fatalf("walker %d waited or turned back with %v open", i, open)
				}
			}
		}
	})
}

func TestChoicesAndContestsAreFair(t *testing.T) {
	// Each of 500 strips of three faces has a walker at each end, and both want the middle.
	var mesh, points strings.Builder
	for strip := range 500 {
		for x := range 3 {
			fmt.Fprintf(&mesh, "v %d 0 %d\nv %[1]d 0 %[3]d\nv %d 0 %[3]d\nv %[4]d 0 %[2]d\nf -4 -3 -2 -1\n", x, 2*strip, 2*strip+1, x+1)
		}
		fmt.Fprintf(&points, "0.5,%d.5\n2.5,%[1]d.5\n", 2*strip)
	}
	w := scenetest.Load(t, "walkers: {all: {surface: strips.obj, spawn: {points: ends.csv}}}", "strips.obj", mesh.String(), "ends.csv", "x,z\n"+points.String())
	w.Run(1)
	var wins [2]int
	for i, h := range hops(w) {
		if h.Next != h.Face {
			wins[i%2]++
		}
	}
	if wins[0]+wins[1] != 500 || wins[0] < 210 || wins[1] < 210 {
		t.Errorf("the two ends won %v", wins)
	}
}

func TestAChaserTakesTheShortestWayRoundAWall(t *testing.T) {
	maze := []string{".......", ".#####.", ".....#.", "####.#.", "G#S..#.", ".#####.", "......."}
	var mesh strings.Builder
	for z, row := range maze {
		for x, cell := range row {
			if cell != '#' {
				fmt.Fprintf(&mesh, "v %d 0 %d\nv %[1]d 0 %[3]d\nv %d 0 %[3]d\nv %[4]d 0 %[2]d\nf -4 -3 -2 -1\n", x, z, z+1, x+1)
			}
		}
	}
	// A short cut, which no look at the straight line would find before the dead end beside it.
	mesh.WriteString("v 4 0 5\nv 4 0 6\nv 5 0 6\nv 5 0 5\nf -4 -3 -2 -1\n")
	w := scenetest.Load(t, `
		walkers:
		  one: {surface: maze.obj, spawn: {points: [[2.5, 0, 4.5]]}, hop_time: 0.1s, steer: [{seek: [0.5, 0, 4.5]}]}
		`, "maze.obj", mesh.String())
	goal := geom.Vec3{X: 0.5, Z: 4.5}
	if at := w.Run(3 * 10)[0].Position; at != goal {
		t.Fatalf("after the 10 hops of the best way it is at %v", at)
	}
	if at := w.Run(30)[0].Position; at != goal || w.Numbers("arrived")[0] != 1 {
		t.Errorf("it did not stay, arrived, but is at %v", at)
	}
}

func TestWalkersStandAlongTheNormalAndTurnGradually(t *testing.T) {
	for insideOut, sense := range map[bool]float64{false: 1, true: -1} {
		w := scenetest.Load(t, fmt.Sprintf("walkers: {all: {surface: {sphere: 5, cells: [48, 24], inside_out: %v}, spawn: {count: 50}, max_turn_rate: 300}}", insideOut))
		before, aligned := slices.Clone(w.Run(0)), 0
		for tick := 1; tick <= 150; tick++ {
			for i, e := range w.Run(1) {
				if up := e.Orientation.Rotate(geom.Vec3{Y: 1}); up.Dot(e.Position.Unit())*sense < 0.995 || math.Abs(e.Position.Len()-4.98) > 0.021 {
					t.Fatalf("at %v it stands along %v", e.Position, up)
				}
				if turned := math.Acos(min(e.Orientation.Forward().Dot(before[i].Orientation.Forward()), 1)) / geom.Degree; turned > 10.1 {
					t.Fatalf("it turned %.1f° in a tick", turned)
				}
				if before[i] = e; tick == 150 && e.Orientation.Forward().Dot(e.Velocity.Unit()) > 0.9 {
					aligned++
				}
			}
		}
		if aligned < 40 {
			t.Errorf("only %d of 50 face their way as they land", aligned)
		}
	}
}

func TestPelletsAreEatenAndGrowBack(t *testing.T) {
	// On two faces a walker lands on each every second.
	for regrow, wanted := range map[string]float64{"0.9s": 20, "1.5s": 10, "60s": 2} {
		w := scenetest.Load(t, "walkers: {one: {surface: {plane: [2, 1], cells: [2, 1]}, spawn: {count: 1}, look: pac, regrow: "+regrow+"}}")
		w.Run(300)
		if eaten := w.Numbers("pellets")[0]; eaten != wanted {
			t.Errorf("with regrow %s it ate %v, not %v", regrow, eaten, wanted)
		}
	}
	w := scenetest.Load(t, "walkers: {one: {surface: {plane: [2, 1], cells: [2, 1]}, spawn: {count: 1}}}")
	w.Run(60)
	if growth := w.Frame().Pellets(nil, &w.Frame().Surfaces[0]); !slices.Equal(growth, []float32{1, 1}) {
		t.Errorf("a ghost left the pellets at %v", growth)
	}
}

func TestRefusals(t *testing.T) {
	const surface = "surface: {plane: [3, 3], cells: 3}"
	for scene, wanted := range map[string]string{
		"walkers: {a: {" + surface + ", spawn: {count: 10}}}":                                              "10 a do not fit: there are only 9 free faces",
		"walkers: {a: {" + surface + ", spawn: {share: 0.5}}, b: {" + surface + ", spawn: {count: 5}}}":    "5 b do not fit: there are only 4 free faces where they spawn, of the surface's 9",
		"walkers: {a: {" + surface + ", look: gost}}":                                                      `did you mean "ghost"`,
		"walkers: {a: {surface: {line: [[0, 0, 0], [1, 0, 0]]}}}":                                          "needs a face that has an area",
		"walkers: {a: {spawn: {count: 1}}}":                                                                `needs "surface"`,
		"walkers: {a: {" + surface + ", hop_time: 0}}":                                                     "hop_time must be from",
		"agents: {a: {spawn: {share: 0.5}}}":                                                               "share is for walkers",
		"agents: {b: {}}\nwalkers: {a: {" + surface + ", behaviour: {states: {s: {enter: [{join: b}]}}}}}": "cannot join b",
		"walkers: {a: {" + surface + ", behaviour: {states: {s: {preferred_speed: 2}}}}}":                  `unknown key "preferred_speed"`,
		"sand: {a: {shape: {plane: [1, 1]}}}\ntimeline: [{time: 1s, spawn: {group: a}}]":                   "cannot be spawned",
		"balls: {a: {" + surface + ", spawn: {count: 100}, radius: 0.5}}":                                  "100 a do not fit",
	} {
		if said := scenetest.Refusal(t, scene); !strings.Contains(said, wanted) || !strings.HasPrefix(said, "scene.yaml:") {
			t.Errorf("%s\nsaid %s", scene, said)
		}
	}
}

func TestLateWalkersWaitForAFace(t *testing.T) {
	w := scenetest.Load(t, `
		walkers:
		  all:
		    surface: {plane: [3, 3], cells: 3}
		    spawn: {count: 9}
		    behaviour:
		      states: {here: {}, gone: {enter: [despawn]}}
		      transitions: [{from: here, to: gone, after: 1s, when: index < 2}]
		timeline: [{time: 0.5s, spawn: {group: all, count: 5}}]
		`)
	if early, late := len(w.Run(29)), w.Run(60); early != 9 || len(late) != 9 || late[8].Index != 10 {
		t.Errorf("there were %d, and then %d of which the last has index %d", early, len(late), late[len(late)-1].Index)
	}
}
