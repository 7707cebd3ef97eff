package ground

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
)

// seek steers by Round alone. It returns the track, and whether that ends at the goal within a distance.
func seek(g *Ground, p, goal geom.Vec3, most float64) (track []geom.Vec3, arrived bool) {
	for range int(most / pace) {
		toGoal := goal.Sub(p).Flat()
		if toGoal.Len() < 0.1 {
			return track, true
		}
		p = g.Move(p, g.Round(p, toGoal.Unit(), 3, toGoal.Len(), radius, nil).Scale(pace), radius, nil)
		track = append(track, p)
	}
	return track, false
}

func partition(from, to float64) *geom.Mesh { return block(v(-0.1, 0, from), v(0.1, 3, to)) }

var courses = map[string]meshes{
	"box":          {block(v(-1, 0, -2), v(1, 2, 2))},
	"turned box":   {placed(block(v(-2, 0, -2), v(2, 2, 2)), 30, geom.Vec3{})},
	"pole":         {pillar(0, 0, 0.05)},
	"pillar":       {pillar(0, 0, 2)},
	"colonnade":    {pillar(0, -2, 0.4), pillar(0, -1, 0.4), pillar(0, 0, 0.4), pillar(0, 1, 0.4), pillar(0, 2, 0.4)},
	"door":         {partition(-20, 2), partition(3, 20)},
	"narrow door":  {partition(-20, 2), partition(2.5, 20)},
	"slit by door": {partition(-20, 0), partition(0.3, 3), partition(4, 20)},
	"buttresses":   {partition(-20, 4), block(v(-1, 0, -1.5), v(0, 3, -1)), block(v(-1, 0, 1), v(0, 3, 1.5))},
	"alcove":       {partition(-2, 2), block(v(-1.5, 0, -2), v(0, 3, -1.8)), block(v(-1.5, 0, 1.8), v(0, 3, 2))},
	"deep alcove":  {partition(-3, 3), block(v(-2.5, 0, -3), v(0, 3, -2.8)), block(v(-2.5, 0, 2.8), v(0, 3, 3))},
	"chicane":      {partition(-20, 1), placed(partition(-1, 20), 0, v(1.2, 0, 0))},
	"fence":        {{Vertices: []geom.Vec3{v(0, 0, -3), v(0.5, 0, 0), v(0, 0, 3)}, Lines: [][]int32{{0, 1, 2}}}},
}

func TestRoundGetsThere(t *testing.T) {
	for name, course := range courses {
		t.Run(name, func(t *testing.T) {
			grounds := []*Ground{build(nil, course)}
			if name != "fence" {
				grounds = append(grounds, build(append(meshes{hills(40, 0.3)}, course...), nil))
			}
			for _, g := range grounds {
				for i := range 25 {
					start, _ := g.Drop(v(-5, 0, float64(i%5-2)))
					goal := v(4, 0, float64(i/5-2))
					if track, arrived := seek(g, start, goal, 19); !arrived {
						t.Fatalf("from %v to %v ends at %.2f", start, goal, track[len(track)-1])
					}
				}
			}
		})
	}
}

// yard returns crates and pillars, some of which touch or leave gaps too narrow to pass.
func yard(key random.Key) (things meshes) {
	for i := range uint64(24) {
		draw := func(n uint64, low, high float64) float64 { return key.With(i).With(n).Between(low, high) }
		x, z := draw(0, -9, 9), draw(1, -9, 9)
		if i%3 == 0 {
			things = append(things, pillar(x, z, draw(2, 0.1, 0.8)))
		} else {
			things = append(things, placed(block(geom.Vec3{}, v(draw(2, 0.2, 2), 2, draw(3, 0.2, 2))), draw(4, 0, 360), v(x, 0, z)))
		}
	}
	return things
}

func TestRoundCrossesYards(t *testing.T) {
	for key := range random.Key(20) {
		g := build(nil, yard(key))
		for i := range 10 {
			start := east.Turn(float64(i)).Scale(16).At(0)
			if track, arrived := seek(g, start, start.Scale(-1), 42); !arrived {
				t.Errorf("yard %d: walker %d ends at %.2f", key, i, track[len(track)-1])
			}
		}
	}
}

func TestRoundDoesNotTurnIntoAPocketThatItCanSeeTheEndOf(t *testing.T) {
	g := build(nil, courses["deep alcove"])
	for z := 2.7; z < 3.3; z += 0.05 {
		if track, arrived := seek(g, v(-2.8, 0, z), v(6, 0, 0), 12); !arrived {
			t.Errorf("from the lip at z = %.2f it ends at %.2f", z, track[len(track)-1])
		}
	}
}

func TestRoundKeepsItsWayWhenItCannotHelp(t *testing.T) {
	g := build(nil, meshes{partition(-20, 20), pillar(-6, 0, 0.5)})
	for name, c := range map[string]struct{ x, look, goal float64 }{
		"nothing within look": {-9, 2, 30},
		"goal before a wall":  {-9, 5, 2},
		"goal against a wall": {-9, 5, 2.5},
		"no way round":        {-1, 3, 30},
	} {
		if way := g.Round(v(c.x, 0, 0), east, c.look, c.goal, radius, nil); way != east {
			t.Errorf("%s: turned to %v", name, way)
		}
	}
}
