package shape

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// The middle of one of n chords lies (π/n)²/2 of the radius inside its circle.
// With 72 that is under 0.1%, so a face that curves both ways is within 0.2%.
const smoothSides = 72

// Sphere returns a globe of quads with a fan of triangles at each pole. It has
// `around` cells along the equator and `up` from pole to pole; 0 means smooth.
func Sphere(r float64, around, up int) (*geom.Mesh, error) {
	if err := cmp.Or(
		checkLengths("a sphere", r),
		settleCells("round a sphere", &around, smoothSides, 3),
		settleCells("up a sphere", &up, smoothSides/2, 2),
	); err != nil {
		return nil, err
	}
	return revolveCapped("the sphere", around, up-1, r, func(ring int) (radius, y float64) {
		sin, cos := onCircle(ring+1, 2*up)
		return r * sin, 0 - float64(r*cos)
	})
}

// Cylinder returns a cylinder about the Y axis: a wall of quads, and a fan of
// triangles at each end. A count of 0 means smooth for around, and 1 for up.
func Cylinder(r, h float64, around, up int) (*geom.Mesh, error) {
	const sides = 52 // it curves only one way
	if err := cmp.Or(
		checkLengths("a cylinder", r, h),
		settleCells("round a cylinder", &around, sides, 3),
		settleCells("up a cylinder", &up, 1, 1),
	); err != nil {
		return nil, err
	}
	rings := min(up, math.MaxInt-1) + 1
	return revolveCapped("the cylinder", around, rings, h/2, func(ring int) (radius, y float64) {
		return r, gridLine(h, ring, up)
	})
}

// Torus returns a ring of quads about the Y axis, whose tube has radius minor.
// Counts of 0 keep the faces within 0.2% of that radius.
func Torus(major, minor float64, around, tube int) (*geom.Mesh, error) {
	if err := checkLengths("a torus", major, minor); err != nil {
		return nil, err
	}
	if minor >= major {
		return nil, fmt.Errorf("the tube of a torus (radius %g) must be thinner than its ring (radius %g)", minor, major)
	}
	const mostSides = 4096
	sides := min(smoothSides*math.Sqrt(major/minor+1), mostSides)
	if err := cmp.Or(
		settleCells("round a torus", &around, 4*int(math.Ceil(sides/4)), 3),
		settleCells("round the tube of a torus", &tube, smoothSides, 3),
	); err != nil {
		return nil, err
	}
	quads := gridArea(float64(around), float64(tube))
	if err := checkCounts("the torus", quads, quads); err != nil {
		return nil, err
	}
	vertices := appendRings(make([]geom.Vec3, 0, around*tube), around, tube, func(ring int) (radius, y float64) {
		sin, cos := onCircle(ring, tube)
		return major + float64(minor*cos), minor * sin
	})
	faces := withRoomFor(around * tube)
	faces.addGrid(around, tube, func(i, ring int) int { return ring%tube*around + i%around })
	return &geom.Mesh{Vertices: vertices, Faces: faces.List}, nil
}

// profile gives the rings of a surface of revolution.
type profile func(ring int) (radius, y float64)

// revolveCapped joins rings, from the lowest up, to each other and to poles at y = ±pole.
func revolveCapped(what string, around, rings int, pole float64, outline profile) (*geom.Mesh, error) {
	onRings := gridArea(float64(around), float64(rings))
	if err := checkCounts(what, onRings+2, onRings+float64(around)); err != nil {
		return nil, err
	}
	vertices := appendRings(make([]geom.Vec3, 0, around*rings+2), around, rings, outline)
	south, north := int32(len(vertices)), int32(len(vertices)+1)
	vertices = append(vertices, geom.Vec3{Y: -pole}, geom.Vec3{Y: pole})

	vertex := func(i, ring int) int { return ring*around + i%around }
	faces := withRoomFor(around * (rings + 1))
	for i := range around {
		faces.Add(south, int32(vertex(i, 0)), int32(vertex(i+1, 0)))
	}
	faces.addGrid(around, rings-1, vertex)
	for i := range around {
		faces.Add(north, int32(vertex(i+1, rings-1)), int32(vertex(i, rings-1)))
	}
	return &geom.Mesh{Vertices: vertices, Faces: faces.List}, nil
}

func appendRings(vertices []geom.Vec3, around, rings int, outline profile) []geom.Vec3 {
	for ring := range rings {
		radius, y := outline(ring)
		for i := range around {
			sin, cos := onCircle(i, around)
			vertices = append(vertices, geom.Vec3{X: radius * cos, Y: y, Z: radius * sin})
		}
	}
	return vertices
}

// onCircle returns the sine and cosine of i nths of a turn, exact at the quarters.
func onCircle(i, n int) (sin, cos float64) {
	sin, cos = geom.SinCos(float64(math.Pi / 2 * (float64(4*i%n) / float64(n))))
	for range 4 * i / n {
		sin, cos = cos, 0-sin // not -sin, which would make -0
	}
	return sin, cos
}
