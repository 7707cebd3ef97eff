package ground

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// flight returns boxes that rise eastward from x = 0, each standing on the floor.
func flight(steps int, rise, tread float64) (boxes meshes) {
	for i := range steps {
		boxes = append(boxes, block(v(float64(i)*tread, 0, -1), v(10, float64(i+1)*rise, 1)))
	}
	return boxes
}

func TestWalkingEastEndsWhereItShould(t *testing.T) {
	floor := plane(20, 20)
	on := func(more ...*geom.Mesh) meshes { return append(meshes{floor}, more...) }
	fence := &geom.Mesh{Vertices: []geom.Vec3{v(1, 0, -3), v(1, 0, 3)}, Lines: [][]int32{{0, 1}}}
	patchy := ribbon(-10, 0, 0, 0, 1, 0, 10, 0)
	slices.Reverse(patchy.Faces[1])
	for name, c := range map[string]struct {
		terrain, obstacles meshes
		x, y               float64
	}{
		"edge":                    {on(), nil, 9.8, 0},
		"wound backwards":         {meshes{shape.InsideOut(floor)}, nil, 9.8, 0},
		"wound both ways":         {meshes{patchy}, nil, 9.8, 0},
		"two-sided":               {on(shape.InsideOut(floor)), nil, 9.8, 0},
		"room":                    {meshes{shape.InsideOut(block(v(-9, 0, -9), v(9, 3, 9)))}, nil, 8.8, 0},
		"slab":                    {meshes{block(v(-9, -1, -9), v(9, 0, 9))}, nil, 8.8, 0},
		"overlapping floors":      {on(placed(plane(9, 9), 0, v(10, 0, 0))), nil, 14.3, 0},
		"crack":                   {meshes{ribbon(-9, 0, 0, 0), ribbon(0.001, 0, 9, 0)}, nil, 8.8, 0},
		"gap":                     {meshes{ribbon(-9, 0, 0, 0), ribbon(0.1, 0, 9, 0)}, nil, -0.2, 0},
		"highest step":            {on(block(v(0, 0, -1), v(10, 0.4, 1))), nil, 9.8, 0.4},
		"too high a step":         {on(block(v(0, 0, -1), v(10, 0.42, 1))), nil, -0.2, 0},
		"step down":               {meshes{ribbon(-9, 0, 0, 0), ribbon(0, -0.4, 9, -0.4)}, nil, 8.8, -0.4},
		"drop":                    {meshes{ribbon(-9, 0, 0, 0), ribbon(-3, -0.5, 9, -0.5)}, nil, -0.2, 0},
		"bevelled kerb":           {meshes{ribbon(-9, 0, 0, 0, 0.05, 0.2, 9, 0.2)}, nil, 8.8, 0.2},
		"stairs of boxes":         {on(flight(15, 0.2, 0.28)...), nil, 9.8, 3},
		"steep stairs":            {on(flight(8, 0.39, 0.15)...), nil, 9.8, 3.12},
		"stairs in one mesh":      {meshes{ribbon(-9, 0, 0, 0, 0, 0.3, 0.3, 0.3, 0.3, 0.6, 0.6, 0.6, 0.6, 0.9, 9, 0.9)}, nil, 8.8, 0.9},
		"steepest slope":          {meshes{ribbon(-9, 0, 0, 0, 5, 5, 9, 5)}, nil, 8.8, 5},
		"too steep a slope":       {meshes{ribbon(-9, 0, 0, 0, 5, 5.1, 9, 5.1)}, nil, -0.2, 0},
		"ramp to a bridge":        {on(ribbon(-2, 0, 4, 3, 8, 3)), nil, 7.8, 3},
		"ramp through the floor":  {on(ribbon(-4, -1, 4, 3, 8, 3)), nil, 7.8, 3},
		"under a bridge":          {on(ribbon(0, 1.8, 4, 1.8)), nil, 9.8, 0},
		"low bridge":              {on(ribbon(0, 1.7, 4, 1.7)), nil, -0.2, 0},
		"back of a ramp":          {on(ribbon(0, 3, 6, 0)), nil, 2.2, 0},
		"kerb under a low roof":   {on(block(v(0, 0, -1), v(9, 0.3, 1)), ribbon(-3, 2, 4, 2)), nil, -0.2, 0},
		"sheet of a wall":         {on(ribbon(1, 0, 1, 3)), nil, 0.8, 0},
		"leaning wall":            {on(ribbon(1, 0, -0.5, 3)), nil, -0.1, 0},
		"low obstacle":            {on(), meshes{block(v(0, 0, -1), v(1, 0.1, 1))}, -0.2, 0},
		"obstacle overhead":       {on(), meshes{block(v(0, 2, -1), v(1, 3, 1))}, 9.8, 0},
		"obstacle underfoot":      {on(), meshes{block(v(0, -1, -1), v(1, 0, 1))}, 9.8, 0},
		"obstacle under a bridge": {on(ribbon(-4, 0, -1, 2, 8, 2)), meshes{block(v(2, 0, -1), v(3, 1.9, 1))}, 7.8, 2},
		"obstacle, no terrain":    {nil, meshes{block(v(0, -1, -1), v(1, 1, 1))}, -0.2, 0},
		"fence":                   {nil, meshes{fence}, 0.8, 0},
		"gap too narrow":          {on(), meshes{block(v(0, 0, 0.16), v(1, 2, 3)), block(v(0, 0, -3), v(1, 2, -0.16))}, -0.12, 0},
		"gap just wide enough":    {on(), meshes{block(v(0, 0, 0.201), v(1, 2, 3)), block(v(0, 0, -3), v(1, 2, -0.201))}, 9.8, 0},
	} {
		t.Run(name, func(t *testing.T) {
			// The same must happen at any speed, at any angle, and far from the origin.
			for _, degrees := range []float64{0, 37} {
				origin, way := v(5000, 0, -5000).Scale(degrees/37), east.Turn(-degrees*geom.Degree)
				moved := func(all meshes) (copies meshes) {
					for _, m := range all {
						copies = append(copies, placed(m, degrees, origin))
					}
					return copies
				}
				g := build(moved(c.terrain), moved(c.obstacles))
				start, want := origin.Add(way.Scale(-5).At(0)), origin.Add(way.Scale(c.x).At(c.y))
				expectAt(t, walk(g, start, way.Scale(pace), 500, nil), want)
				expectAt(t, g.Move(start, way.Scale(1000), radius, nil), want)
				hit, found := g.Ahead(start, way, 30, radius, nil)
				if !found || math.Abs(hit.Distance-(c.x+5)) > 0.005 || hit.Normal.Dot(way) >= 0 {
					t.Errorf("Ahead finds %+v, %v; want a wall at %g", hit, found, c.x+5)
				}
			}
		})
	}
}

func TestSlidingKeepsTheSpeedAlongAWall(t *testing.T) {
	var panels meshes
	for i := range 20 {
		panels = append(panels, block(v(float64(i-10), 0, 1), v(float64(i-9), 2, 2)))
	}
	floor := must(shape.Plane(30, 30, 17, 13))
	for _, g := range []*Ground{build(meshes{floor}, panels), build(append(panels, floor), nil), build(meshes{ribbon(-9, 0, 0, 0, 9, 0)}, nil)} {
		expectAt(t, walk(g, v(-8, 0, 0), geom.Vec2{X: 0.04, Z: 0.05}, 400, nil), v(8, 0, 0.8))
	}
}

func TestADiscRestsInACorner(t *testing.T) {
	for _, degrees := range []float64{10, 45, 80} {
		arm := east.Turn(degrees * geom.Degree).Scale(-5)
		corner := &geom.Mesh{Vertices: []geom.Vec3{arm.At(0), {}, v(arm.X, 0, -arm.Z)}, Lines: [][]int32{{0, 1, 2}}}
		g, step := build(nil, meshes{corner}), geom.Vec2{X: pace, Z: 0.001}
		p := walk(g, v(-4, 0, 0.3), step, 1000, nil)
		expectAt(t, p, v(-radius/geom.Sin(degrees*geom.Degree), 0, 0))
		if shiver := g.Move(p, step, radius, nil).Sub(p).Len(); shiver > 1e-6 {
			t.Errorf("shivers by %g m between walls at %g°", shiver, degrees)
		}
	}
}

func TestADiscInAWallIsEasedOut(t *testing.T) {
	g, start := build(meshes{plane(2, 2)}, nil), v(0.99, 0, 0.95)
	if moved := g.Move(start, geom.Vec2{}, radius, nil).Sub(start).Len(); moved == 0 || moved > radius/3 {
		t.Errorf("moved %g m at once", moved)
	}
	expectAt(t, walk(g, start, geom.Vec2{}, 10, nil), v(0.8, 0, 0.8))
}

func TestADoorSwitchesOff(t *testing.T) {
	g := build(meshes{plane(20, 20)}, meshes{block(v(0, 0, 1), v(1, 3, 10)), block(v(0, 0, -2), v(1, 3, 2))})
	open := []bool{false, true}
	expectAt(t, g.Move(v(-5, 0, 0), east.Scale(9), radius, nil), v(-0.2, 0, 0))
	expectAt(t, g.Move(v(-5, 0, 0), east.Scale(9), radius, open), v(4, 0, 0))
	expectAt(t, g.Move(v(-5, 0, 1.5), east.Scale(9), radius, open), v(-0.2, 0, 1.5))
	if g.Free(v(0.5, 0, 0), radius, nil) || !g.Free(v(0.5, 0, 0), radius, open) {
		t.Error("the doorway is not free just when the door is open")
	}
}

func TestARampIsLeftSidewaysOnlyWhereItIsLow(t *testing.T) {
	beside := placed(plane(20, 4), 0, v(0, 0, 3))
	for _, floor := range (meshes{plane(20, 10), beside}) {
		g := build(meshes{floor, ribbon(0, 0, 10, 1)}, nil)
		expectAt(t, g.Move(v(3.5, 0.35, 0), geom.Vec2{Z: 3}, radius, nil), v(3.5, 0, 3))
		expectAt(t, g.Move(v(4.5, 0.45, 0), geom.Vec2{Z: 3}, radius, nil), v(4.5, 0.45, 0.8))
		expectAt(t, g.Move(v(3.5, 0, 3), geom.Vec2{Z: -3}, radius, nil), v(3.5, 0.35, 0))
		expectAt(t, g.Move(v(4.5, 0, 3), geom.Vec2{Z: -3}, radius, nil), v(4.5, 0, 1.2))
	}
}

func TestOtherBuildsOfWalker(t *testing.T) {
	terrain := meshes{ribbon(-9, 0, 0, 0, 1, 2, 3, 2), ribbon(3, 2.05, 5, 2.05), ribbon(4, 2.55, 6, 2.55)}
	for name, c := range map[string]struct {
		w    Walkable
		want geom.Vec3
	}{
		"level ground only": {Walkable{Height: 1.8}, v(-0.2, 0, 0)},
		"wheels":            {Walkable{MaxSlope: math.Pi / 2, Height: 1.8}, v(2.8, 2, 0)},
		"climber":           {Walkable{MaxSlope: 70 * geom.Degree, MaxStep: 0.1, Height: 1.8}, v(3.8, 2.05, 0)},
		"mouse":             {Walkable{MaxSlope: 70 * geom.Degree, MaxStep: 0.05, Height: 0.1}, v(4.8, 2.05, 0)},
		"giant":             {Walkable{MaxSlope: 70 * geom.Degree, MaxStep: 2, Height: 9}, v(5.8, 2.55, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			expectAt(t, walk(must(New(terrain, nil, c.w)), v(-5, 0, 0), east.Scale(pace), 500, nil), c.want)
		})
	}
}
