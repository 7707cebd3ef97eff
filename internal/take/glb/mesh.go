package glb

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/take"
)

// geometry is a form or a figure whose data has been written. A mesh is that and its materials.
type geometry struct {
	name    string
	patches []patch
	targets []object // a form's shapes after the first
	ticks   []string // their names
	meshes  map[string]int
}

// patch is a primitive.
type patch struct {
	attributes object
	indexes    int
	lines      bool
	finish     finish // in its own colour
	slot       int    // of the actor's colour that replaces that, or take.Fixed
}

func flatten[T any](items []T, numbers func(T) [3]float32) []float32 {
	flat := make([]float32, 0, 3*len(items))
	for _, item := range items {
		three := numbers(item)
		flat = append(flat, three[:]...)
	}
	return flat
}

// vectors adds an attribute of three numbers to a vertex.
func (d *document) vectors(flat []float32, bounded bool) int {
	a := accessor{place: d.put(vertexLayout(12), flat), ComponentType: float32s, Type: "VEC3", Count: len(flat) / 3}
	if bounded {
		a.Min, a.Max = bounds(flat)
	}
	return d.add("accessors", a)
}

func bounds(flat []float32) (low, high []float32) {
	low, high = slices.Clone(flat[:3]), slices.Clone(flat[:3])
	for i, x := range flat {
		low[i%3], high[i%3] = min(low[i%3], x), max(high[i%3], x)
	}
	return low, high
}

func (d *document) attributes(vertices, normals []geom.Vec3, tints []color.RGBA) object {
	facing := func(n geom.Vec3) [3]float32 { return take.Narrow(take.Facing(n)) }
	all := object{"POSITION": d.vectors(flatten(vertices, take.Narrow), true), "NORMAL": d.vectors(flatten(normals, facing), false)}
	if tints != nil {
		all["COLOR_0"] = d.vectors(flatten(tints, raster.Linear), false)
	}
	return all
}

func indexes[Face [2]int32 | [3]int32](d *document, faces []Face) int {
	var flat []uint32
	for _, f := range faces {
		for k := range len(f) {
			flat = append(flat, uint32(f[k]))
		}
	}
	at, kind := d.putIndexes(indexLayout, flat)
	return d.add("accessors", accessor{place: at, ComponentType: kind, Type: "SCALAR", Count: len(flat)})
}

// geometryOf returns that of an actor's form, with a morph target for its shape.
func (w *Writer) geometryOf(a *take.Actor) *geometry {
	g, first := w.forms[a.Form.Number], a.Form.First
	if g == nil {
		g = &geometry{name: a.Name(), meshes: map[string]int{}}
		if a.Kind == take.Pellet || a.Kind == take.Piece && a.Entity.Model == nil {
			g.name = a.Group
		}
		attributes := w.attributes(first.Vertices, first.Normals, first.Tints)
		for _, part := range a.Form.Parts {
			p := patch{attributes: attributes, finish: finish{name: a.Group, colour: part.Color, glossy: part.Glossy}, slot: part.Slot}
			if part.Slot == take.Inner {
				p.finish.name += ".inner"
			}
			if part.Triangles != nil {
				p.indexes = indexes(&w.document, part.Triangles)
				g.patches = append(g.patches, p)
			}
			if part.Lines != nil {
				p.indexes, p.lines = indexes(&w.document, part.Lines), true
				g.patches = append(g.patches, p)
			}
		}
		w.forms[a.Form.Number] = g
	}
	for s := a.Shape; s.Number > len(g.targets); {
		const slightTurn, slightTint = 0.02, 0.002
		target := object{
			"POSITION": w.changes(flatten(first.Vertices, take.Narrow), flatten(s.Vertices, take.Narrow), float32(nearness(a.Form.Radius))),
			"NORMAL":   w.changes(flatten(first.Normals, take.Narrow), flatten(s.Normals, take.Narrow), slightTurn),
		}
		if s.Tints != nil {
			target["COLOR_0"] = w.changes(flatten(first.Tints, raster.Linear), flatten(s.Tints, raster.Linear), slightTint)
		}
		g.targets, g.ticks = append(g.targets, target), append(g.ticks, "tick "+strconv.FormatInt(s.Tick, 10))
	}
	return g
}

// changes adds an attribute of a morph target. It leaves out the slight ones, if that saves room.
func (d *document) changes(from, to []float32, slight float32) int {
	var places []uint32
	var large []float32
	for i := 0; i < len(to); i += 3 {
		change := value{to[i] - from[i], to[i+1] - from[i+1], to[i+2] - from[i+2]}
		if copy(to[i:], change[:3]); !change.near(value{}, slight) {
			places, large = append(places, uint32(i/3)), append(large, change[:3]...)
		}
	}
	if 4*len(large) > 3*len(to) {
		return d.vectors(to, true)
	}
	a := accessor{ComponentType: float32s, Type: "VEC3", Count: len(to) / 3, Sparse: d.sparse(places, large)}
	a.Min, a.Max = bounds(append(large, 0, 0, 0))
	return d.add("accessors", a)
}

// mesh returns that of a geometry with a material for each patch.
func (d *document) mesh(g *geometry, materials []int) *int {
	var key []byte
	for _, m := range materials {
		key = append(strconv.AppendInt(key, int64(m), 10), ' ')
	}
	if number, known := g.meshes[string(key)]; known {
		return &number
	}
	var primitives []object
	for i, p := range g.patches {
		primitive := object{"attributes": p.attributes, "indices": p.indexes, "material": materials[i]}
		if p.lines {
			primitive["mode"] = 1
		}
		if g.targets != nil {
			primitive["targets"] = g.targets
		}
		primitives = append(primitives, primitive)
	}
	mesh := object{"name": g.name, "primitives": primitives}
	if g.targets != nil {
		mesh["extras"] = object{"targetNames": g.ticks}
	}
	number := d.add("meshes", mesh)
	g.meshes[string(key)] = number
	return &number
}

// morph adds the channel that takes a node through some shapes. At each key, one target at most has any weight.
func (d *document) morph(node int, targets int, shapes []entry) {
	var times, ones []float32
	var places []uint32
	for key, e := range shapes {
		if times = append(times, e.Time); e.Value > 0 {
			places, ones = append(places, uint32(key*targets)+uint32(e.Value-1)), append(ones, 1)
		}
	}
	weights := accessor{ComponentType: float32s, Type: "SCALAR", Count: len(shapes) * targets, Sparse: d.sparse(places, ones)}
	d.channel(timesAt(d.put(plainLayout, times), len(times), times[0], times[len(times)-1]), weights, property(node, "weights"), linear)
}
