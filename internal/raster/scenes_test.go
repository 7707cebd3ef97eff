package raster

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/humanoid"
	"github.com/jostle/jostle/internal/shape"
)

var (
	upright = geom.Quat{W: 1}
	red     = color.RGBA{255, 0, 0, 255}
	blue    = color.RGBA{0, 0, 255, 255}
)

func must(m *geom.Mesh, err error) *geom.Mesh {
	if err != nil {
		panic(err)
	}
	return m
}

func modelAt(m *geom.Mesh, at geom.Vec3) *Model {
	return NewModel(shape.Transform(m, geom.Vec3{X: 1, Y: 1, Z: 1}, upright, at))
}

func box(x, y, z float64) *geom.Mesh { return must(shape.Box(geom.Vec3{X: x, Y: y, Z: z}, [3]int{})) }

func flat(_, _ float64) float64 { return 0 }

func hills(x, z float64) float64 {
	return 0.9*math.Sin(x/9+1)*math.Cos(z/11) + 0.35*math.Sin(x/4.3-z/5.1) + 0.015*x
}

func terrain(side float64, cells int, height func(x, z float64) float64) Prop {
	m := must(shape.Plane(side, side, cells, cells))
	for i, v := range m.Vertices {
		m.Vertices[i].Y = height(v.X, v.Z)
	}
	return Prop{Model: NewModel(m), Color: GroundColor, Ground: true}
}

var person = NewCostume(humanoid.Figure())

// walking poses the built-in person, each at a moment of its own.
func walking(time float64) func(int, []figure.Transform) {
	f := humanoid.Figure()
	walk := &f.Clips[f.Clip("walk")]
	return func(i int, placed []figure.Transform) {
		f.Rest(placed)
		walk.Sample(math.Mod(time+0.37*float64(i), walk.Duration), placed)
		f.Place(placed, placed)
	}
}

// people scatters n walkers over a square.
func people(n int, side float64, height func(x, z float64) float64) []Figure {
	random := rand.New(rand.NewPCG(1, 2))
	figures := make([]Figure, n)
	for i := range figures {
		x, z := side*(random.Float64()-0.5), side*(random.Float64()-0.5)
		state := int(1.2 + math.Sin(7*x/side)*math.Cos(6*z/side) + 0.8*random.Float64())
		figures[i] = Figure{
			Position: geom.Vec3{X: x, Y: height(x, z), Z: z}, Orientation: geom.AxisAngle(vertical, 7*random.Float64()),
			Costume: person, Scale: 1, ID: uint64(i), Color: Palette(state),
		}
	}
	return figures
}

// plaza is 2,000 people on 90 m of uneven ground, among kiosks, columns and a fountain.
func plaza() *Scene {
	s := &Scene{
		Props: []Prop{terrain(90, 90, hills)}, Figures: people(2000, 80, hills), Pose: walking(0), Caption: "plaza   4.0 s   2,000 agents",
		Legend: []Swatch{{"stroll", Palette(0)}, {"gather", Palette(1)}, {"flee", Palette(2)}},
	}
	put := func(m *geom.Mesh, x, y, z float64) {
		s.Props = append(s.Props, Prop{Model: modelAt(m, geom.Vec3{X: x, Y: hills(x, z) + y, Z: z}), Color: ObstacleColor})
	}
	put(must(shape.Torus(6, 0.7, 0, 0)), 0, 0.3, 0)
	put(must(shape.Cylinder(1.5, 3, 0, 0)), 0, 1, 0)
	put(must(shape.Sphere(1.2, 0, 0)), 0, 3.4, 0)
	for i := range 8 {
		along := float64(i)*8 - 28
		put(must(shape.Cylinder(0.6, 7, 0, 0)), along, 3, -30)
		put(box(4, 4, 3), 28*math.Cos(float64(i)*0.5), 1.2, 28*math.Sin(float64(i)*0.5))
		put(box(2, 1.6, 4), -34, 0.1, along)
	}
	return s
}

// balls is n spheres resting on the hills.
func balls(n int) *Scene {
	s := &Scene{Props: []Prop{terrain(60, 60, hills)}}
	sphere := NewModel(must(shape.Sphere(1, 0, 0)))
	radius := 12 / math.Sqrt(float64(n))
	for _, f := range people(n, 55, hills) {
		s.Pieces = append(s.Pieces, Piece{sphere, f.Position.Add(geom.Vec3{Y: radius}), f.Orientation, radius, f.Color})
	}
	return s
}
