package roadmap

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/shape"
)

var walkable = ground.Walkable{MaxSlope: 45 * geom.Degree, MaxStep: 0.4, Height: 1.8}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func levelOf(terrain, obstacles []*geom.Mesh) *Level {
	var bounds []geom.Box
	for _, m := range obstacles {
		bounds = append(bounds, m.Bounds())
	}
	return New(must(ground.New(terrain, obstacles, walkable)), walkable, bounds, nil, 1)
}

// crate is a rectangle in plan, with geometry that shares nothing with the package's.
type crate struct{ centre, axis, half geom.Vec2 }

func (c crate) corner(i int) geom.Vec2 {
	x, z := [4]float64{1, -1, -1, 1}[i%4], [4]float64{1, 1, -1, -1}[i%4]
	return c.centre.Add(c.axis.Scale(x * c.half.X)).Add(c.axis.Perp().Scale(z * c.half.Z))
}

func (c crate) points() (all []geom.Vec3) {
	for i := range 8 {
		all = append(all, c.corner(i).At(float64(i/4*2)))
	}
	return all
}

func (c crate) distance(p geom.Vec2) float64 {
	p = p.Sub(c.centre)
	return geom.Vec2{X: max(math.Abs(p.Dot(c.axis))-c.half.X, 0), Z: max(math.Abs(c.axis.Cross(p))-c.half.Z, 0)}.Len()
}

// gap returns the least distance from a line, along which that is convex.
func (c crate) gap(a, b geom.Vec2) float64 {
	for range 30 {
		if p, q := a.Lerp(b, 0.382), a.Lerp(b, 0.618); c.distance(p) < c.distance(q) {
			b = q
		} else {
			a = p
		}
	}
	return c.distance(a)
}

// yard is crates that lie about, and over each other, on a square floor.
type yard struct {
	*rand.Rand
	side   float64
	crates []crate
}

func newYard(seed uint64, side float64, crates int) *yard {
	y := &yard{Rand: rand.New(rand.NewPCG(seed, 7)), side: side}
	for range crates {
		y.crates = append(y.crates, crate{y.anywhere(), geom.Vec2{X: 1}.Turn(y.Float64() * 7), geom.Vec2{X: 0.3 + 3*y.Float64(), Z: 0.05 + y.Float64()}})
	}
	return y
}

func (y *yard) anywhere() geom.Vec2 {
	return geom.Vec2{X: y.Float64() - 0.5, Z: y.Float64() - 0.5}.Scale(y.side)
}

func (y *yard) floor() []*geom.Mesh { return []*geom.Mesh{must(shape.Plane(y.side, y.side, 1, 1))} }

func (y *yard) level() *Level {
	var obstacles []*geom.Mesh
	for _, c := range y.crates {
		obstacles = append(obstacles, must(shape.Hull(c.points())))
	}
	return levelOf(y.floor(), obstacles)
}

func (y *yard) blocks() (all []Block) {
	for i, c := range y.crates {
		all = append(all, Block{Owner: uint64(i), Octagon: Enclose(c.points(), 0, c.axis)})
	}
	return all
}

func (y *yard) clear(a, b geom.Vec2, radius float64) bool {
	way, length := b.Sub(a).Unit(), b.Sub(a).Len()
	for _, c := range y.crates {
		nearest := a.Add(way.Scale(geom.Clamp(c.centre.Sub(a).Dot(way), 0, length)))
		if nearest.Sub(c.centre).Len() < c.half.Len()+radius && c.gap(a, b) < radius {
			return false
		}
	}
	return max(math.Abs(a.X), math.Abs(a.Z), math.Abs(b.X), math.Abs(b.Z)) <= y.side/2-radius
}

func (y *yard) spots(n int, radius float64) (all []geom.Vec2) {
	for len(all) < n {
		if p := y.anywhere(); y.clear(p, p, radius) {
			all = append(all, p)
		}
	}
	return all
}

// shortest returns the lengths of the ways between some spots, from all pairs of them and of points round the corners.
func (y *yard) shortest(spots []geom.Vec2, radius float64) func(from, to int) float64 {
	const parts = 3
	points := spots[:len(spots):len(spots)]
	for _, c := range y.crates {
		for i := range 4 * parts {
			p := c.corner(i / parts).Add(c.axis.Turn((float64(i) + 0.5) * math.Pi / 2 / parts).Scale(1.001 * radius / math.Cos(math.Pi/4/parts)))
			if y.clear(p, p, radius) {
				points = append(points, p)
			}
		}
	}
	g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for i, a := range points {
		g.AddNode(simple.Node(i))
		for j, b := range points[:i] {
			if y.clear(a, b, radius) {
				g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(i), T: simple.Node(j), W: b.Sub(a).Len()})
			}
		}
	}
	var trees []path.Shortest
	for i := range spots {
		trees = append(trees, path.DijkstraFrom(simple.Node(i), g))
	}
	return func(from, to int) float64 { return trees[from].WeightTo(int64(to)) }
}

// walked returns the cost of a way's legs, which must all be clear.
func walked(t *testing.T, l *Level, from geom.Vec3, way *Way, radius float64) (cost float64) {
	t.Helper()
	for _, turn := range way.Turns {
		if cost += l.Cost(from, turn.At, radius); !geom.Finite(cost) {
			t.Fatalf("the leg from %v to %v is not clear", from, turn.At)
		}
		from = turn.At
	}
	return cost
}

const everyTurn = math.MaxInt
