package shape

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	m.Run()
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

var unturned = geom.Quat{W: 1}

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func must(m *geom.Mesh, err error) *geom.Mesh {
	if err != nil {
		panic(err)
	}
	return m
}

func near(t failer, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %.15g, want %.15g", what, got, want)
	}
}

// volume is positive when the faces point outward.
func volume(m *geom.Mesh) (sum float64) {
	o := m.Vertices[0]
	for _, t := range tile(m) {
		sum += m.Vertices[t[0]].Sub(o).Dot(m.Vertices[t[1]].Sub(o).Cross(m.Vertices[t[2]].Sub(o))) / 6
	}
	return sum
}

func area(m *geom.Mesh) (sum float64) {
	for _, t := range Triangles(m) {
		sum += AreaVector(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]).Len() / 2
	}
	return sum
}

// checkSolid holds a mesh to being closed as it is, outward, and of the given Euler characteristic.
func checkSolid(t failer, m *geom.Mesh, euler int) {
	t.Helper()
	if closed, oriented := pairEdges(m.Faces); !closed || !oriented || volume(m) <= 0 {
		t.Fatalf("closed %v, oriented %v, volume %g", closed, oriented, volume(m))
	}
	if got := len(m.Vertices) - int(takeCensus(m).edges) + len(m.Faces); got != euler {
		t.Fatalf("V - E + F is %d, want %d", got, euler)
	}
}

// dice draws numbers that are the same on every architecture.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) signed() float64 { return float64(d.Int32()-1<<30) / (1 << 30) }

func (d dice) point(reach float64) geom.Vec3 {
	return v(d.signed(), d.signed(), d.signed()).Scale(reach)
}

func (d dice) turn() geom.Quat { return geom.Euler(d.point(math.Pi)) }
