package fracture

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Prepare makes a solid of a mesh, which it leaves as it is. It welds the vertices,
// drops faces that have collapsed or repeat, turns faces outward, caps holes, and
// cuts warped and concave faces into triangles. A part within another is a cavity.
//
// Each repair is told in a warning. A mesh is refused if it is flat, cannot be
// closed, has no volume, or passes through itself more than slightly.
func Prepare(m *geom.Mesh) (s Solid, warnings []string, err error) {
	if err := checkNumbers(m); err != nil {
		return Solid{}, nil, err
	}
	r := repair{Mesh: shape.Weld(&geom.Mesh{Vertices: m.Vertices, Faces: m.Faces})}
	for _, step := range []func() error{r.dropNeedless, r.checkDepth, r.agree, r.capHoles, r.flatten, r.turnOutward, r.checkOverlap} {
		if err := step(); err != nil {
			return Solid{}, nil, err
		}
	}
	return Solid{Mesh: r.Mesh}, r.warnings, nil
}

// repair is a mesh on its way to being a solid.
type repair struct {
	*geom.Mesh
	warnings []string
}

func (r *repair) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// place writes a point for a message, to a tenth of a millimetre.
func place(p geom.Vec3) string {
	round := func(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 } // adding 0 clears the sign of -0
	return fmt.Sprintf("[%v, %v, %v]", round(p.X), round(p.Y), round(p.Z))
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func checkNumbers(m *geom.Mesh) error {
	if m == nil || len(m.Faces) == 0 {
		return errors.New("the mesh has no faces, so it has no volume")
	}
	for i, p := range m.Vertices {
		if !(p.Len() < 1e30) {
			return fmt.Errorf("vertex %d of the mesh is at %v, which is too far out to measure", i, p)
		}
	}
	for i, face := range m.Faces {
		for _, vertex := range face {
			if vertex < 0 || int(vertex) >= len(m.Vertices) {
				return fmt.Errorf("face %d of the mesh has vertex %d, and there are only %d", i, vertex, len(m.Vertices))
			}
		}
	}
	return nil
}

// dropNeedless drops the faces that repeat another, pairs that are back to back,
// as where two blocks were pushed together, and the vertices that no face uses.
func (r *repair) dropNeedless() error {
	type copies struct{ first, forward, backward int32 }
	groups := make(map[string]*copies, len(r.Faces))
	var order []*copies
	for f, face := range r.Faces {
		name, forward := nameOf(face)
		group := groups[name]
		if group == nil {
			group = &copies{first: int32(f)}
			groups[name], order = group, append(order, group)
		}
		if forward {
			group.forward++
		} else {
			group.backward++
		}
	}
	var kept, firsts []int32
	for _, group := range order {
		if firsts = append(firsts, group.first); group.forward != group.backward {
			kept = append(kept, group.first)
		}
	}
	if len(firsts) == 0 {
		return fmt.Errorf("the mesh has no volume: all its faces collapse, near %s", place(r.Bounds().Centre()))
	}
	if len(kept) == 0 { // the whole mesh is two-sided
		kept = firsts
	}
	if dropped := len(r.Faces) - len(kept); dropped > 0 {
		r.warn("dropped %s that lay on others", counted(dropped, "face"))
	}
	r.Mesh = extract(r.Mesh, kept, make([]int32, len(r.Vertices)))
	return nil
}

// nameOf returns a name that a face has wherever it starts and whichever way it runs.
func nameOf(face []int32) (name string, forward bool) {
	n, start := len(face), slices.Index(face, slices.Min(face))
	step := n - 1
	if forward = face[(start+1)%n] < face[(start+n-1)%n]; forward {
		step = 1
	}
	bytes := make([]byte, 0, 64)
	for i := range n {
		v := face[(start+i*step)%n]
		bytes = append(bytes, byte(v), byte(v>>8), byte(v>>16), byte(v>>24))
	}
	return string(bytes), forward
}

// checkDepth refuses a mesh that lies in one plane.
func (r *repair) checkDepth() error {
	var normal geom.Vec3
	for _, face := range r.Faces {
		if area := shape.FaceArea(r.Vertices, face); squared(area) > squared(normal) {
			normal = area
		}
	}
	bounds, p := r.Bounds(), plane{r.Vertices[0], normal.Unit()}
	least := 1e-6 * bounds.Size().Len()
	if !slices.ContainsFunc(r.Vertices, func(v geom.Vec3) bool { return math.Abs(p.height(v)) > least }) {
		return fmt.Errorf("the mesh is flat, so it has no volume: it all lies in one plane through %s", place(bounds.Centre()))
	}
	return nil
}

// capHoles spans each loop of edges that have a face on one side only.
func (r *repair) capHoles() error {
	var rims []arc
	for seam := range seams(r.Faces) {
		rising, falling := bySense(seam)
		rim := arc{seam[0].low, seam[0].high}
		switch {
		case len(rising) == len(falling):
		case len(seam) > 1:
			return fmt.Errorf("the mesh cannot be closed: %d faces meet at the edge near %s, and do not pair up",
				len(seam), place(r.Vertices[rim.from].Lerp(r.Vertices[rim.to], 0.5)))
		case len(rising) == 1:
			rims = append(rims, arc{rim.to, rim.from})
		default:
			rims = append(rims, rim)
		}
	}
	holes := simpleLoops(loopsOf(rims, func(a, b, c int32) float64 { return 0 }))
	r.Faces = append(r.Faces, holes...)
	if len(holes) > 0 {
		r.warn("the mesh is open: capped %s, the first near %s", counted(len(holes), "hole"), place(r.Vertices[holes[0][0]]))
	}
	return nil
}

// simpleLoops parts loops wherever they come back to a vertex.
func simpleLoops(loops [][]int32) (simple [][]int32) {
	for _, loop := range loops {
		var path []int32
		seen := map[int32]int{}
		for _, vertex := range append(loop, loop[0]) {
			if i, ok := seen[vertex]; ok && i < len(path) && path[i] == vertex {
				simple, path = append(simple, slices.Clone(path[i:])), path[:i]
			}
			seen[vertex], path = len(path), append(path, vertex)
		}
	}
	return simple
}

// flatten cuts into triangles each face that is warped or concave.
func (r *repair) flatten() error {
	slack := slackOf(r.Bounds())
	faces := make([][]int32, 0, len(r.Faces))
	for _, face := range r.Faces {
		p := plane{r.Vertices[face[0]], shape.FaceNormal(r.Vertices, face)}
		warped := func(v int32) bool { return math.Abs(p.height(r.Vertices[v])) > slack }
		if len(face) == 3 || !slices.ContainsFunc(face, warped) && convexLoop(r.Vertices, face) {
			faces = append(faces, face)
		} else {
			faces = appendTiled(faces, r.Vertices, face)
		}
	}
	r.Faces = faces
	return nil
}
