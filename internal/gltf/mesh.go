package gltf

import (
	"maps"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/shape"
)

// Model is a file's scene as one mesh, where it stands as its animation begins.
type Model struct {
	Mesh *geom.Mesh
	// Paint is the values at its vertices, by name: red, green, blue and alpha, and
	// the file's own attributes, so that _HEAT is heat and _FLOW is flow_x and so on.
	Paint map[string][]float64
	// Pieces shares the faces among the nodes that move them.
	Pieces []Piece
}

// Piece is the faces of one node, or those that follow one joint most.
type Piece struct {
	Name   string
	Faces  []int32
	Motion *Motion // nil if it stands still
}

// Mesh reads a file as a model. That has at least one face or line.
func Mesh(s Source) (*Model, error) { return read(s, (*file).model) }

func (f *file) model() *Model {
	t := f.tree()
	motions := f.motions(t)
	model, pieces := &Model{Mesh: new(geom.Mesh), Paint: map[string][]float64{}}, map[whole]int{}
	var faces, lines shape.Paths
	for p := range f.patches(t, shape.MaxVertices) {
		if len(faces.List)+len(p.triangles) > shape.MaxFaces || len(lines.List)+len(p.lines) > shape.MaxFaces {
			f.fail("the mesh has more than %d faces or lines, which is the limit", shape.MaxFaces)
		}
		first := int32(len(model.Mesh.Vertices))
		f.paint(p, model.Paint, int(first))
		model.Mesh.Vertices = append(model.Mesh.Vertices, f.place(p, motions)...)
		for _, c := range p.triangles {
			owner := p.joints[p.influences[c[0]].Bones[0]]
			if _, known := pieces[owner]; !known {
				pieces[owner] = len(model.Pieces)
				model.Pieces = append(model.Pieces, Piece{Name: f.nodeName(owner), Motion: motions[owner].orNil()})
			}
			piece := &model.Pieces[pieces[owner]]
			piece.Faces = append(piece.Faces, int32(len(faces.List)))
			faces.Add(first+c[0], first+c[1], first+c[2])
		}
		for _, line := range p.lines {
			for k := range line {
				line[k] += first
			}
			lines.Add(line...)
		}
	}
	if len(faces.List)+len(lines.List) == 0 {
		f.fail("its scene has no faces or lines")
	}
	for name, values := range model.Paint {
		model.Paint[name] = padded(name, values, len(model.Mesh.Vertices))
	}
	model.Mesh.Faces, model.Mesh.Lines = faces.List, lines.List
	return model
}

// place returns where a patch's vertices start.
func (f *file) place(p *patch, motions []Motion) []geom.Vec3 {
	palette := make([]figure.Matrix, len(p.joints))
	for k, joint := range p.joints {
		palette[k] = motions[joint].start.Mul(&p.binds[k])
	}
	p.faceOutward(palette)
	part := figure.Part{Vertices: p.vertices, Influences: p.influences}
	part.Skin(palette, p.vertices, nil)
	if box := geom.Bound(p.vertices...); !(max(box.Min.Len(), box.Max.Len()) <= farthest) {
		f.fail("%s reaches past the limit of %g from the origin", f.nodePath(p.node), farthest)
	}
	return p.vertices
}

var channels = []string{"red", "green", "blue", "alpha"}

// paint adds the values of a patch whose vertices begin at first.
func (f *file) paint(p *patch, paints map[string][]float64, first int) {
	for _, attribute := range slices.Sorted(maps.Keys(p.Attributes)) {
		own, custom := strings.CutPrefix(strings.ToLower(attribute), "_")
		if !custom && attribute != "COLOR_0" {
			continue
		}
		e, _ := f.attribute(p, p.Attributes, attribute, "SCALAR", "VEC2", "VEC3", "VEC4")
		for k := range e.width {
			name := own
			if !custom {
				name = channels[k]
			} else if e.width > 1 {
				name += "_" + "xyzw"[k:k+1]
			}
			if paints[name] == nil {
				f.spend(p.at+"."+attribute, shape.MaxVertices/16) // each is padded to the whole mesh, so there cannot be many
			}
			values := padded(name, paints[name], first)
			for v := range e.len() {
				values = append(values, float64(e.at(v)[k]))
			}
			paints[name] = values
		}
	}
}

// padded returns n values. Where a mesh lacks a paint, it is white, or else 0.
func padded(name string, values []float64, n int) []float64 {
	blank := 0.0
	if slices.Contains(channels, name) {
		blank = 1
	}
	for len(values) < n {
		values = append(values, blank)
	}
	return values[:n]
}
