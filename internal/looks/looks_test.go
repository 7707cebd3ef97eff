package looks

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/shape"
)

// surfaces joins the parts that share their vertices.
func surfaces(parts []Part) (all []*geom.Mesh) {
	for _, p := range parts {
		if len(all) == 0 || &all[len(all)-1].Vertices[0] != &p.Mesh.Vertices[0] {
			all = append(all, &geom.Mesh{Vertices: p.Mesh.Vertices})
		}
		last := all[len(all)-1]
		last.Faces = append(last.Faces, p.Mesh.Faces...)
	}
	return all
}

func TestMeshesAreClosedAndFaceOutward(t *testing.T) {
	for _, sides := range []int{6, 12, 24, 60} {
		for name, parts := range map[string][]Part{
			"shut pac": PacParts(0, sides), "gaping pac": PacParts(1, sides),
			"ghost": GhostParts(0.3, sides), "pellet": PelletParts(sides),
			"ball": BallParts(must(shape.Sphere(1, 32, 16)), ink),
			"tray": {{Mesh: Tray(geom.Box{Max: geom.Vec3{X: 2, Z: 1}}, 0.1)}},
		} {
			for i, m := range surfaces(parts) {
				edges, volume := map[[2]int32]int{}, 0.0
				for _, face := range m.Faces {
					volume += areaOf(m, face).Dot(m.Vertices[face[0]]) / 3
					for k, v := range face {
						edges[[2]int32{v, face[(k+1)%len(face)]}]++
					}
				}
				for edge, count := range edges {
					if count != 1 || edges[[2]int32{edge[1], edge[0]}] != 1 {
						t.Fatalf("%s of %d sides, surface %d: edge %v has no one opposite", name, sides, i, edge)
					}
				}
				if volume <= 0 {
					t.Errorf("%s of %d sides, surface %d: the volume is %g", name, sides, i, volume)
				}
			}
		}
	}
}

func TestMouthOpensToTheFront(t *testing.T) {
	bite := geom.Vec3{Y: 0.85, Z: 0.8}
	for gape, want := range map[float64]bool{0: true, 1: false} {
		body := shape.New(surfaces(PacParts(gape, 24))[0])
		if body.Contains(bite) != want || !body.Contains(geom.Vec3{Y: 0.85, Z: -0.8}) {
			t.Errorf("at a gape of %g the mouth is wrong", gape)
		}
	}
}

func TestHemRipplesAndLoops(t *testing.T) {
	moved := func(ripple float64) (most float64) {
		start := GhostParts(0, 24)[0].Mesh.Vertices
		for i, v := range GhostParts(ripple, 24)[0].Mesh.Vertices {
			most = max(most, v.Sub(start[i]).Len())
		}
		return most
	}
	if moved(0.5) < 0.2 || moved(1) > 1e-9 {
		t.Errorf("the hem moves %g in half a ripple and %g in a whole one", moved(0.5), moved(1))
	}
}

func TestWalkersBounceAlongTheirNormal(t *testing.T) {
	var st Stage
	var s raster.Scene
	p := Pose{Orientation: standing(xAxis, 1), Radius: 2}
	for _, add := range []func(*raster.Scene, Pose, float64){st.Pac, st.Ghost} {
		s.Pieces = nil
		for _, hop := range []float64{0, 0.5, 1} {
			add(&s, p, hop)
		}
		start, top, end := s.Pieces[0].Position, s.Pieces[1].Position, s.Pieces[2].Position
		if start.X < 0 || start.X > 0.3 || top.X < start.X+0.5 || end.Sub(start).Len() > 1e-9 {
			t.Errorf("a hop goes from %v by %v to %v", start, top, end)
		}
	}
}

func TestTilesLieWithinTheirFaces(t *testing.T) {
	for name, corners := range map[string][]geom.Vec2{
		"square":        {{}, {Z: 1}, {X: 1, Z: 1}, {X: 1}},
		"clockwise":     {{}, {X: 1}, {X: 1, Z: 1}, {Z: 1}},
		"sliver":        {{}, {X: 5, Z: 0.1}, {X: 9}},
		"ell":           {{}, {Z: 3}, {X: 1, Z: 3}, {X: 1, Z: 1}, {X: 3, Z: 1}, {X: 3}},
		"straight side": {{}, {Z: 1}, {Z: 2}, {X: 2}},
		"repeat":        {{}, {Z: 1}, {Z: 1}, {X: 1}},
	} {
		m := &geom.Mesh{Faces: make([][]int32, 1)}
		for i, c := range corners {
			m.Vertices, m.Faces[0] = append(m.Vertices, c.At(0)), append(m.Faces[0], int32(i))
		}
		g, face := gardenOn(m), shape.New(m)
		g.Normals[0] = yAxis
		tiles, _ := Tiles(g, true)
		for _, v := range tiles.Vertices {
			for _, nudge := range []geom.Vec2{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
				if p := v.Flat().Add(nudge.Scale(0.03 * g.Sizes[0])).At(0); !(face.Closest(p).Sub(p).Len() < 1e-9) {
					t.Errorf("%s: %v is not well within the face", name, v)
				}
			}
		}
		top := tiles.Faces[0]
		if areaOf(tiles, top).Y < 0.6*areaOf(m, m.Faces[0]).Len() || tiles.Vertices[top[0]].Y <= 0 {
			t.Errorf("%s: the top is low, small or upside down", name)
		}
	}
}

func TestDegenerateFacesAndEatenPelletsGetNothing(t *testing.T) {
	g, s := gardenOn(must(shape.Plane(4, 1, 4, 1))), new(raster.Scene)
	g.Sizes[0], g.Pellets[1], g.Pellets[2] = 0, 0, 0.5
	new(Stage).Garden(s, g)
	if _, owners := Tiles(g, false); !slices.Equal(owners, []int32{1, 2, 3}) {
		t.Errorf("faces %v have tiles", owners)
	}
	if len(s.Pieces) != 2 || s.Pieces[0].Scale >= s.Pieces[1].Scale {
		t.Errorf("want a young pellet and a grown one, got %v", s.Pieces)
	}
}

func TestSurfacesAreMountedByShape(t *testing.T) {
	globe, plane := must(shape.Sphere(1, 12, 6)), must(shape.Plane(2, 1, 2, 2))
	bowl := shape.InsideOut(globe)
	bowl.Faces = bowl.Faces[:len(bowl.Faces)/2]
	for m, want := range map[*geom.Mesh]raster.Mount{
		plane: raster.Standing, globe: raster.Floating, bowl: raster.Floating, shape.InsideOut(globe): raster.Hollow,
	} {
		if got, _ := mountOf(m, nil); got != want {
			t.Errorf("a mesh of %d faces has mount %d, want %d", len(m.Faces), got, want)
		}
	}
	plane.Vertices[1].Y = -0.3
	if got, sheet := mountOf(plane, []float32{0, 0.3}); got != raster.Standing || math.Abs(sheet.Min.Y) > 1e-6 {
		t.Errorf("pressed sand has mount %d, round %v", got, sheet)
	}
}

// difference returns the share of channels that differ plainly between two scenes.
func difference(f film, change func()) float64 {
	r, st, s := raster.NewRenderer(48, 48), new(Stage), new(raster.Scene)
	before, differ := slices.Clone(r.Draw(f.at(0, st, s)).Pix), 0
	change()
	for i, channel := range r.Draw(f.at(1, st, s)).Pix {
		if math.Abs(float64(channel)-float64(before[i])) > 20 {
			differ++
		}
	}
	return float64(differ) / float64(len(before))
}

func TestPatternTurnsWithTheBallAboutAnyAxis(t *testing.T) {
	for _, axis := range []geom.Vec3{xAxis, yAxis, zAxis} {
		p := Pose{Radius: 1}
		if d := difference(func(st *Stage, s *raster.Scene) { st.Ball(s, p, nil) }, func() { p.Orientation = geom.AxisAngle(axis, 0.7) }); d < 0.03 {
			t.Errorf("a turn about %v changed %.3f of the picture", axis, d)
		}
	}
}

func TestDentsShowAndAreRebuiltOnlyWhenTheyChange(t *testing.T) {
	m := must(shape.Sphere(1, 32, 16))
	f := film(func(st *Stage, s *raster.Scene) { st.Ball(s, Pose{Radius: 1}, m) })
	if d := difference(f, func() {
		for i, v := range m.Vertices {
			if v.Z > 0.85 {
				m.Vertices[i] = v.Scale(0.85)
			}
		}
	}); d < 0.01 {
		t.Errorf("a dent changed %.3f of the picture", d)
	}
	st, s := new(Stage), new(raster.Scene)
	first := f.at(0, st, s).Pieces[0].Model
	for time := range 3 {
		if f.at(float64(time+1), st, s).Pieces[0].Model != first {
			t.Fatal("an unchanged ball was rebuilt")
		}
	}
}

func TestShallowGrooveShows(t *testing.T) {
	m := must(shape.Plane(10, 10, 40, 40))
	depths := make([]float32, len(m.Vertices))
	if d := difference(func(st *Stage, s *raster.Scene) { st.Sand(s, m, depths, color.RGBA{}) }, func() {
		for i, v := range m.Vertices {
			depth := 0.1 * max(1-v.X*v.X, 0)
			m.Vertices[i].Y, depths[i] = -depth, float32(depth)
		}
	}); d < 0.01 {
		t.Errorf("a groove of 10 cm changed %.3f of the picture", d)
	}
}

func TestEmptySurfacesDrawNothing(t *testing.T) {
	st, s, m := new(Stage), new(raster.Scene), new(geom.Mesh)
	st.Garden(s, gardenOn(m))
	st.Sand(s, m, nil, color.RGBA{})
	st.Surface(s, m, color.RGBA{})
	st.Pac(s, Pose{}, math.NaN())
	if !slices.Equal(raster.NewRenderer(16, 9).Draw(s).Pix, raster.NewRenderer(16, 9).Draw(new(raster.Scene)).Pix) {
		t.Error("nothing looks like something")
	}
}
