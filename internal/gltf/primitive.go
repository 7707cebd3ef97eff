package gltf

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A patch is a primitive as one node shows it.
type patch struct {
	*primitive
	at        string
	node      whole
	morphs    []float64
	vertices  []geom.Vec3
	triangles [][3]int32
	lines     [][]int32

	// Its influences are places in these. A rigid patch has one joint, its own node.
	joints     []whole
	binds      []figure.Matrix
	influences []figure.Influence
}

// patches yields the scene's primitives, having checked that together they are within a limit.
func (f *file) patches(t *tree, mostVertices int) iter.Seq[*patch] {
	var all []*patch
	var vertices int64
	for _, i := range t.order {
		n := &f.Nodes[i]
		if !t.shown[i] || n.Mesh == nil {
			continue
		}
		m, at := item(f, f.nodePath(i), "meshes", f.Meshes, n.Mesh)
		f.spend(at, 256*int64(len(m.Primitives))) // even an empty one takes time and room
		for k := range m.Primitives {
			p := &patch{primitive: &m.Primitives[k], at: fmt.Sprintf("%s.primitives[%d]", at, k), node: i, morphs: m.Weights}
			if n.Weights != nil {
				p.morphs = n.Weights
			}
			if position, has := p.Attributes["POSITION"]; has {
				a, _ := item(f, p.at+".POSITION", "accessors", f.Accessors, &position)
				all, vertices = append(all, p), vertices+int64(a.Count)
			}
		}
	}
	if vertices > int64(mostVertices) {
		f.fail("its meshes have %d vertices, and the limit is %d", vertices, mostVertices)
	}
	return func(yield func(*patch) bool) {
		for _, p := range all {
			p.vertices = f.morphed(p, "POSITION")
			f.connect(p)
			if f.attach(p); !yield(p) {
				return
			}
		}
	}
}

// attribute returns a value for each vertex, or none if the patch lacks it.
func (f *file) attribute(p *patch, from map[string]whole, name string, types ...string) (e elements, has bool) {
	i, has := from[name]
	if has {
		e = f.decode(p.at+"."+name, &i, types...)
		f.oneEach(p, name, e)
	}
	return e, has
}

func (f *file) oneEach(p *patch, name string, e elements) {
	if p.vertices != nil && e.len() != len(p.vertices) {
		f.fail("%s has %d of %s for %d vertices", p.at, e.len(), name, len(p.vertices))
	}
}

// morphed returns a vector for each vertex, with the morph targets at their resting weights.
func (f *file) morphed(p *patch, name string) []geom.Vec3 {
	e, has := f.attribute(p, p.Attributes, name, "VEC3")
	if !has {
		return nil
	}
	values := e.vectors()
	for k, weight := range p.morphs[:min(len(p.morphs), len(p.Targets))] {
		if i, moves := p.Targets[k][name]; moves && weight != 0 {
			at := fmt.Sprintf("%s.targets[%d].%s", p.at, k, name)
			change := f.decode(at, &i, "VEC3")
			if f.vector(p.at, "weights", []float64{weight}, 0); change.len() != len(values) {
				f.fail("%s has %d values for %d vertices", at, change.len(), len(values))
			}
			for v := range values {
				values[v] = values[v].Add(vec(change.at(v)).Scale(weight))
			}
		}
	}
	return values
}

// The modes of a primitive.
const (
	points = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// connect finds a patch's triangles or lines.
func (f *file) connect(p *patch) {
	var run []int32
	if p.Indices == nil {
		for v := range p.vertices {
			run = append(run, int32(v))
		}
	} else {
		for _, v := range f.indices(p.at+".indices", p.Indices, "SCALAR", len(p.vertices), "vertices").numbers {
			run = append(run, int32(v))
		}
	}
	switch mode := *cmp.Or(p.Mode, new(whole(triangles))); {
	case mode > triangleFan:
		f.fail("%s has the unknown mode %d", p.at, mode)
	case mode == triangles && len(run)%3 != 0, mode == lines && len(run)%2 != 0:
		f.fail("%s has %d indices, which leaves some over in mode %d", p.at, len(run), mode)
	case mode == points || len(run) < 2:
	case mode == lines:
		p.lines = slices.Collect(slices.Chunk(run, 2))
	case mode == lineLoop:
		p.lines = [][]int32{append(run, run[0])}
	case mode == lineStrip:
		p.lines = [][]int32{run}
	case mode == triangles:
		for corners := range slices.Chunk(run, 3) {
			p.triangles = append(p.triangles, [3]int32(corners))
		}
	default:
		for i := range len(run) - 2 {
			t := [3]int32{run[i], run[i+1+i%2], run[i+2-i%2]}
			if mode == triangleFan {
				t = [3]int32{run[i+1], run[i+2], run[0]}
			}
			if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] { // such only join one strip to the next
				p.triangles = append(p.triangles, t)
			}
		}
	}
}

// faceOutward turns a patch's triangles over if a palette mirrors it.
func (p *patch) faceOutward(palette []figure.Matrix) {
	if m := p.influences[0].Blend(palette); m.Det() < 0 {
		for i, t := range p.triangles {
			p.triangles[i] = [3]int32{t[0], t[2], t[1]}
		}
	}
}
