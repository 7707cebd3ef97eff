package usda

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/take"
)

const (
	polygons    = `uniform token subdivisionScheme = "none"`
	doubleSided = "uniform bool doubleSided = 1"
)

func repeated(text []byte, n, times int) []byte {
	return array(text, make([]struct{}, times), func(text []byte, _ struct{}) []byte { return integer(text, n) })
}

// corners appends the vertices of some triangles, by their new numbers if there are any.
func corners(text []byte, triangles [][3]int32, numbers []int32) []byte {
	return array(text, triangles, func(text []byte, t [3]int32) []byte {
		for _, v := range t {
			if numbers != nil {
				v = numbers[v]
			}
			text = append(integer(text, v), ',')
		}
		return text[:len(text)-1]
	})
}

func trianglesOf(f *take.Form) (all [][3]int32) {
	for _, p := range f.Parts {
		all = append(all, p.Triangles...)
	}
	return all
}

// writeMesh writes an actor's present shape. Its faces meet at shared points, and each corner has its own normal.
func writeMesh(p *page, name string, a *take.Actor, materials []*material) {
	f, triangles := a.Form, trianglesOf(a.Form)
	points := make([]geom.Vec3, slices.Max(f.Points)+1)
	for v, point := range f.Points {
		points[point] = a.Shape.Vertices[v]
	}
	p.open("def Mesh %q (%s)", name, bindable)
	p.line(polygons)
	p.line(doubleSided)
	p.line("float3[] extent = %s", extent(nil, geom.Bound(points...)))
	p.line("int[] faceVertexCounts = %s", repeated(nil, 3, len(triangles)))
	p.line("int[] faceVertexIndices = %s", corners(nil, triangles, f.Points))
	p.line("point3f[] points = %s", vectors(nil, points, digitsFor(f.Radius)))
	if len(points) == len(f.Points) {
		p.line(`normal3f[] normals = %s (interpolation = "vertex")`, vectors(nil, a.Shape.Normals, normalDigits))
	} else {
		var normals take.Names
		var numbers []int32
		for _, n := range a.Shape.Normals {
			numbers = append(numbers, int32(normals.Number(string(vector(nil, n, normalDigits)))))
		}
		p.line(`normal3f[] primvars:normals = %s (interpolation = "faceVarying")`, array(nil, normals.List, func(text []byte, n string) []byte { return append(text, n...) }))
		p.line("int[] primvars:normals:indices = %s", corners(nil, triangles, numbers))
	}
	if materials[0].bind(p); len(f.Parts) > 1 {
		writeSubsets(p, f, materials)
	}
	p.close()
}

func writeSubsets(p *page, f *take.Form, materials []*material) {
	p.line(`uniform token subsetFamily:materialBind:familyType = "partition"`)
	names, face := namespace{}, -1
	for i, part := range f.Parts {
		p.open("def GeomSubset %q (%s)", names.claim(materials[i].prim), bindable)
		p.line(`uniform token elementType = "face"`)
		p.line(`uniform token familyName = "materialBind"`)
		p.line("int[] indices = %s", array(nil, part.Triangles, func(text []byte, _ [3]int32) []byte { face++; return integer(text, face) }))
		materials[i].bind(p)
		p.close()
	}
}

// writeLines writes those of a shape of the scenery, if it has any.
func writeLines(p *page, a *take.Actor, m *material) {
	const width = 0.02
	var ends []geom.Vec3
	for _, line := range a.Form.Parts[0].Lines {
		ends = append(ends, a.Shape.Vertices[line[0]], a.Shape.Vertices[line[1]])
	}
	if ends == nil {
		return
	}
	p.open(`def BasisCurves "lines" (%s)`, bindable)
	p.line(`uniform token type = "linear"`)
	p.line("float3[] extent = %s", extent(nil, geom.Bound(ends...).Grow(width)))
	p.line("int[] curveVertexCounts = %s", repeated(nil, 2, len(ends)/2))
	p.line("point3f[] points = %s", vectors(nil, ends, digitsFor(a.Form.Radius)))
	p.line(`float[] widths = [%g] (interpolation = "constant")`, width)
	m.bind(p)
	p.close()
}

// dressing returns the material of each part of an actor's form.
func (w *Writer) dressing(name string, f *take.Form) (materials []*material) {
	for i := range f.Parts {
		materials = append(materials, w.partMaterial(name, &f.Parts[i]))
	}
	return materials
}

func wear(materials []*material, a *take.Actor) {
	for i, m := range materials {
		if slot := a.Form.Parts[i].Slot; slot != take.Fixed {
			m.wear(a.Colours[slot])
		}
	}
}
