package take

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
)

// An actor gives a colour to each slot of its form.
const (
	Outer = iota
	Inner // the faces that a fracture made
	Slots
	Fixed = -1 // in place of a slot
)

// Form is some faces, which never change, and the shapes that their vertices take.
type Form struct {
	Number int // in order of first appearance
	Parts  []Part
	// Points numbers each vertex by its place, from 0 in order. Those that differ only in their normals have the same.
	Points []int32
	First  *Shape
	Radius float64 // of the first shape

	pivot  geom.Vec3 // the point of its models that is its origin
	shapes int
}

// Part is some faces of one colour.
type Part struct {
	Triangles [][3]int32
	Lines     [][2]int32
	Slot      int
	Color     color.RGBA // if that is Fixed
	Glossy    bool
}

// Shape is where a form's vertices are. It never changes.
type Shape struct {
	Number            int   // among its form's, in order of first appearance
	Tick              int64 // of that
	Vertices, Normals []geom.Vec3
	// Tints are by vertex, in place of the actor's colour. A form's shapes all have them, or none does.
	Tints []color.RGBA
}

// models is what is painted in each slot. One may be nil.
type models [Slots]*raster.Model

// newForm returns nil if there is nothing to draw.
func newForm(worn models, pivot geom.Vec3) *Form {
	f, mesh := &Form{pivot: pivot, shapes: 1}, new(raster.Mesh)
	for slot, model := range worn {
		if model != nil {
			mesh.Add(model, pivot, uint16(slot))
		}
	}
	pliant := worn[Outer] != nil && worn[Outer].Pliant()
	for _, run := range mesh.Runs {
		corners := mesh.Indices[run.First:][:run.Count]
		for len(corners) > 0 {
			part := f.partOf(&mesh.Vertices[corners[0]], pliant)
			if run.Lines {
				part.Lines, corners = append(part.Lines, [2]int32{int32(corners[0]), int32(corners[1])}), corners[2:]
			} else {
				part.Triangles, corners = append(part.Triangles, [3]int32{int32(corners[0]), int32(corners[1]), int32(corners[2])}), corners[3:]
			}
		}
	}
	if f.First = shapeOf(mesh.Vertices); f.Parts == nil || f.First == nil {
		return nil
	}
	numbers := map[geom.Vec3]int32{}
	for _, v := range f.First.Vertices {
		if _, known := numbers[v]; !known && !pliant {
			numbers[v] = int32(len(numbers))
		}
		f.Points, f.Radius = append(f.Points, numbers[v]), max(f.Radius, v.Len())
		if pliant { // whose vertices may part
			f.Points[len(f.Points)-1] = int32(len(f.Points) - 1)
		}
	}
	return f
}

// partOf returns the part that is painted as a vertex is, which it adds if need be.
func (f *Form) partOf(v *raster.Vertex, pliant bool) *Part {
	like := Part{Slot: int(v.Member), Glossy: v.Glossy > 0}
	if v.Dye == figure.Fixed && !pliant {
		like.Slot, like.Color = Fixed, v.Color
	}
	at := slices.IndexFunc(f.Parts, func(p Part) bool { return p.Slot == like.Slot && p.Color == like.Color && p.Glossy == like.Glossy })
	if at < 0 {
		at, f.Parts = len(f.Parts), append(f.Parts, like)
	}
	return &f.Parts[at]
}

// shapeOf returns nil if a vertex is not finite.
func shapeOf(vertices []raster.Vertex) *Shape {
	s := &Shape{Vertices: make([]geom.Vec3, len(vertices)), Normals: make([]geom.Vec3, len(vertices))}
	for i := range vertices {
		s.Vertices[i], s.Normals[i] = widened(vertices[i].At), Facing(widened(vertices[i].Normal))
		if !s.Vertices[i].Finite() {
			return nil
		}
	}
	return s
}

func widened[T float32 | int16](v [3]T) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// Facing returns a normal at length 1, or straight up if it has no length.
func Facing(n geom.Vec3) geom.Vec3 {
	if n = n.Unit(); !(n.Len() > 0.5) {
		return geom.Vec3{Y: 1}
	}
	return n
}

// Triangles returns how many it has.
func (f *Form) Triangles() (count int) {
	for _, p := range f.Parts {
		count += len(p.Triangles)
	}
	return count
}

// moved returns the shape in which each vertex is at one of some points.
func (f *Form) moved(points []geom.Vec3, sources []int32) *Shape {
	var whole figure.Part
	for _, source := range sources {
		whole.Vertices = append(whole.Vertices, points[source])
	}
	for _, p := range f.Parts {
		whole.Triangles = append(whole.Triangles, p.Triangles...)
	}
	whole.SmoothNormals()
	return &Shape{Vertices: whole.Vertices, Normals: whole.Normals}
}

// sources returns, for each vertex, its place among the points of the model that the form was made from.
func (f *Form) sources(points []geom.Vec3) (sources []int32) {
	places := map[[3]float32]int32{}
	for i, p := range points {
		places[Narrow(p)] = int32(i)
	}
	for _, v := range f.First.Vertices {
		sources = append(sources, places[Narrow(v)])
	}
	return sources
}

// Narrow rounds a vector to what the formats hold.
func Narrow(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Roughness returns that of a material, from 0 to 1.
func Roughness(glossy bool) float32 {
	if glossy {
		return 0.3
	}
	return 0.8
}
