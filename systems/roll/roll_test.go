package roll_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestBallsRollWithoutSlippingOnACurvedSurface(t *testing.T) {
	w := scenetest.Load(t, "balls: {all: {surface: {torus: [4, 1.5]}, spawn: {count: 10}, radius: 0.2..0.5}}")
	before, slid, gone := slices.Clone(w.Run(0)), 0.0, 0.0
	for range 300 {
		for i, e := range w.Run(1) {
			ring := e.Position.Flat().Unit().Scale(4).At(0)
			if tube := e.Position.Sub(ring).Len(); math.Abs(tube-1.5) > 0.01 || e.Velocity.Len() > 2+1e-9 {
				t.Fatalf("a ball is %g from the ring, at %g m/s", tube, e.Velocity.Len())
			}
			// The point that touches must have stood still.
			foot := before[i].Orientation.Inverse().Rotate(e.Normal.Scale(-e.Radius))
			moved := e.Position.Add(e.Orientation.Rotate(foot)).Sub(before[i].Position.Add(before[i].Orientation.Rotate(foot)))
			slid, gone, before[i] = slid+moved.Across(e.Normal).Len(), gone+e.Position.Sub(before[i].Position).Len(), e
		}
	}
	if slid > 0.02*gone || gone < 10*10*1.2 {
		t.Errorf("they went %.1f m, and slid %.2f", gone, slid)
	}
}

// pair has two balls that meet head on along x, with nothing to drive them once they are under way.
func pair(t *testing.T, radiusA, radiusB, speed float64, more string) scenetest.World {
	return scenetest.Load(t, fmt.Sprintf(`
		tick_rate: 30
		balls:
		  both:
		    surface: {plane: [400, 400]}
		    spawn: {points: [[-%[3]g, 0, 0], [%[3]g, 0, 0]]}
		    radius: "index == 0 ? %[1]g : %[2]g"
		    max_speed: 100
		    steer: [{force: {value: "[time == 0 ? -sign(x) * %[3]g / dt : 0, 0, 0]"}}]
		    %[4]s
		`, radiusA, radiusB, speed, more))
}

func TestABounceKeepsMomentum(t *testing.T) {
	for _, c := range [][3]float64{{0.3, 0.3, 2}, {0.6, 0.3, 2}, {0.1, 0.1, 20}} {
		balls := pair(t, c[0], c[1], c[2], "").Run(45)
		a, b := math.Pow(c[0], 3), math.Pow(c[1], 3)
		if momentum := a*balls[0].Velocity.X + b*balls[1].Velocity.X; math.Abs(momentum-(a-b)*c[2]) > 1e-9 {
			t.Errorf("%v: the momentum is %g, not %g", c, momentum, (a-b)*c[2])
		}
		if parting := balls[1].Velocity.X - balls[0].Velocity.X; math.Abs(parting-0.9*2*c[2]) > 1e-9 {
			t.Errorf("%v: they part at %g m/s", c, parting)
		}
	}
}

func TestADentIsWhereTheyTouchedAndTurnsWithTheBall(t *testing.T) {
	w := pair(t, 0.5, 0.5, 2, "dent: {radius: 0.3, depth: 0.1}")
	var skin worlds.Skin
	deepest := func() geom.Vec3 {
		w.Frame().Skin(&w.Frame().Entities[0], &skin)
		return slices.MinFunc(skin.Mesh.Vertices, func(a, b geom.Vec3) int { return int(math.Copysign(1, a.Len()-b.Len())) })
	}
	for w.Run(1)[0].Velocity.X > 0 {
		if deepest(); skin.Dented {
			t.Fatal("it is dented before they touch")
		}
	}
	dent := deepest()
	if way := w.Frame().Entities[0].Orientation.Rotate(dent.Unit()); way.X < 0.95 || math.Abs(dent.Len()-0.8) > 0.02 {
		t.Errorf("the dent is toward %v, at %g of the radius", way, dent.Len())
	}
	if w.Run(20); deepest() != dent {
		t.Errorf("in the ball's own frame it moved from %v to %v", dent, deepest())
	}
}

func TestAPackedTrayNeitherSticksNorSinks(t *testing.T) {
	w := scenetest.Load(t, "balls: {all: {surface: {plane: [6, 6], cells: 7}, spawn: {count: 45}, radius: 0.1..0.5}}")
	before, gone := slices.Clone(w.Run(0)), make([]float64, 45)
	for range 600 {
		balls := w.Run(1)
		for i, a := range balls {
			gone[i], before[i] = gone[i]+a.Position.Sub(before[i].Position).Len(), a
			for _, b := range balls[:i] {
				if share := a.Position.Sub(b.Position).Len() / (a.Radius + b.Radius); share < 0.95 {
					t.Fatalf("two are at %.2f of their radii", share)
				}
			}
		}
	}
	if least := slices.Min(gone); least < 10 {
		t.Errorf("one went only %.1f m in 20 s", least)
	}
}

func TestAThinPlateKeepsItsSidesApart(t *testing.T) {
	w := scenetest.Load(t, `
		sand: {plate: {shape: {box: [8, 0.02, 8], cells: [40, 1, 40]}}}
		balls:
		  over: {surface: plate, spawn: {points: [[0, 1, 0]]}, radius: 0.4, max_speed: 0}
		  under: {surface: plate, spawn: {points: [[-2, -1, 0]]}, radius: 0.2, steer: [{velocity: [1, 0, 0]}]}
		`)
	if all := w.Run(120); all[1].Position != (geom.Vec3{Y: 0.01}) || all[2].Position.X < 1.5 || all[2].Position.Y > 0 {
		t.Errorf("they met through the plate: %v and %v", all[1].Position, all[2].Position)
	}
	var sand worlds.Skin
	w.Frame().Skin(&w.Frame().Entities[0], &sand)
	for i, rest := range w.Frame().Surfaces[0].Mesh.Vertices {
		if rest.Y < 0 && sand.Depths[i] > 0.2001 {
			t.Fatalf("the ball above pressed the underside at %v", rest)
		}
	}
}

func TestSteeredBallsReachATargetRoundAGlobe(t *testing.T) {
	w := scenetest.Load(t, "balls: {one: {surface: {sphere: 3}, spawn: {points: [[0, 3, 0.1]]}, steer: [{seek: [0, -3, 0]}]}}")
	if ball := w.Run(300)[0]; ball.Position.Y > -2.98 || ball.Velocity != (geom.Vec3{}) || w.Numbers("arrived")[0] != 1 {
		t.Errorf("it is at %v, going %v", ball.Position, ball.Velocity)
	}
}

func TestPaintIsReadWhereOneStands(t *testing.T) {
	const ply = `ply
		format ascii 1.0
		element vertex 3
		property float x
		property float y
		property float z
		property float wet
		element face 1
		property list uchar int vertex_indices
		end_header
		0 0 0 0
		0 0 4 8
		4 0 0 0
		3 0 1 2
		`
	w := scenetest.Load(t, `
		shapes:
		  leaf: {file: leaf.ply, subdivide: 2, at: [10, 0, 0], paint: {east: x - 10, both: east + wet}}
		terrain: leaf
		agents: {stander: {spawn: {points: [[11.5, 0, 0.5]]}}}
		balls: {still: {surface: leaf, spawn: {points: [[10.7, 0, 1.1]]}, max_speed: 0}}
		`, "leaf.ply", ply)
	for _, name := range []string{"both", "leaf.both"} {
		if read := w.Numbers(name); math.Abs(read[0]-2.5) > 1e-9 || math.Abs(read[1]-2.9) > 1e-9 {
			t.Errorf("%s reads %v", name, read)
		}
	}
}

func TestABallMeetsTheRimOfATrayWithItsSide(t *testing.T) {
	w := scenetest.Load(t, "balls: {one: {surface: {plane: [4, 3], cells: 5}, spawn: {points: [[0, 0, 0]]}, radius: 0.5}}")
	var furthest geom.Vec2
	for range 1800 {
		at := w.Run(1)[0].Position
		furthest = geom.Vec2{X: max(furthest.X, math.Abs(at.X)), Z: max(furthest.Z, math.Abs(at.Z))}
	}
	if furthest.X > 1.5 || furthest.X < 1.45 || furthest.Z > 1 || furthest.Z < 0.95 {
		t.Errorf("its centre went as far as %v", furthest)
	}
}
