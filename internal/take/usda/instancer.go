package usda

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/take"
)

// instancer is a group, as a PointInstancer.
type instancer struct {
	sheet
	name       string
	prototypes *page
	paths      []string // of those, in order
	names      namespace
	known      map[prototypeKey]prototype

	points  []point // in this shot
	ids     []uint64
	bounds  geom.Box
	large   bool     // the halves of `orientations` would show
	dyes    []string // the primvars of its points' colours
	states  take.Names
	clips   take.Names
	skinned scope // the agents that have skeletons
}

// prototypeKey is a form and its shape; or a character, and a step of one of its moves.
type prototypeKey struct {
	form, shape int
	character   any
}

type prototype struct {
	number    int
	materials []*material
}

// point is one instance.
type point struct {
	*take.Actor
	prototype   int
	state, clip int
	phase       float64
	hidden      bool
	colours     [mostDyes]color.RGBA
}

func (w *Writer) instancerOf(a *take.Actor) *instancer {
	in := w.instancerNamed[a.Group]
	if in == nil {
		in = &instancer{
			sheet: sheet{clock: &w.clock}, name: w.world.names.claim(a.Group), prototypes: newPage(w.spool, 3),
			names: namespace{}, known: map[prototypeKey]prototype{}, bounds: geom.Bound(),
		}
		w.instancerNamed[a.Group], w.instancers = in, append(w.instancers, in)
	}
	return in
}

// prototype returns that of a key, which it has written if it is new.
func (in *instancer) prototype(key prototypeKey, name func() string, write func(name string) []*material) prototype {
	p, known := in.known[key]
	if !known {
		prim := in.names.claim(name())
		p = prototype{len(in.paths), write(prim)}
		in.known[key], in.paths = p, append(in.paths, prim)
	}
	return p
}

func (in *instancer) add(shot *take.Shot, p point, radius float64) {
	p.state = in.states.Number(shot.State(p.Actor))
	in.points, in.bounds = append(in.points, p), in.bounds.Union(geom.Bound(p.Pose.At).Grow(radius*p.Scale))
}

func (in *instancer) dye(primvar string) int {
	if !slices.Contains(in.dyes, primvar) {
		in.dyes = append(in.dyes, primvar)
	}
	return slices.Index(in.dyes, primvar)
}

func (w *Writer) addPiece(shot *take.Shot, a *take.Actor) {
	in := w.instancerOf(a)
	proto := in.prototype(prototypeKey{form: a.Form.Number, shape: a.Shape.Number}, func() string {
		return fmt.Sprint("shape_", len(in.paths))
	}, func(name string) []*material {
		materials := w.dressing(in.name, a.Form)
		writeMesh(in.prototypes, name, a, materials)
		return materials
	})
	wear(proto.materials, a)
	p := point{Actor: a, prototype: proto.number}
	for _, part := range a.Form.Parts {
		if part.Slot != take.Fixed {
			p.colours[in.dye(slotPrimvars[part.Slot])] = a.Colours[part.Slot]
		}
	}
	in.large = in.large || a.Form.Radius*a.Scale > 1
	in.add(shot, p, a.Form.Radius)
}

// column sets an attribute that has a value for each point.
func (in *instancer) column(declaration, interpolation string, one func([]byte, point) []byte) {
	// One that begins late has no points before then.
	if a := in.find(declaration); a.value == nil && in.shots > 1 {
		a.set(in.spool, in.before, []byte("[]"))
	}
	in.spread(declaration, interpolation, array(in.text(), in.points, one))
}

// flush ends a shot.
func (in *instancer) flush() {
	// USD would blend arrays of one length, whoever their items are.
	if len(in.ids) == len(in.points) && !slices.EqualFunc(in.ids, in.points, func(id uint64, p point) bool { return id == p.ID }) {
		in.cut()
	}
	var hidden []uint64
	in.ids = in.ids[:0]
	for _, p := range in.points {
		if in.ids = append(in.ids, p.ID); p.hidden {
			hidden = append(hidden, p.ID)
		}
	}
	in.set("float3[] extent", extent(in.text(), in.bounds))
	in.column("int64[] ids", "", func(text []byte, p point) []byte { return integer(text, p.ID) })
	in.set("int64[] invisibleIds", array(in.text(), hidden, integer))
	in.column("int[] protoIndices", "", func(text []byte, p point) []byte { return integer(text, p.prototype) })
	in.column("point3f[] positions", "", func(text []byte, p point) []byte { return vector(text, p.Pose.At, placeDigits) })
	in.column("quath[] orientations", "", func(text []byte, p point) []byte { return rotation(text, p.Pose.Turn, turnDigits) })
	if in.large {
		in.column("quatf[] orientationsf", "", func(text []byte, p point) []byte { return rotation(text, p.Pose.Turn, 7) })
	}
	in.column("float3[] scales", "", func(text []byte, p point) []byte { return tuple(text, digitsFor(p.Scale), p.Scale, p.Scale, p.Scale) })
	in.column("int[] primvars:state:indices", "", func(text []byte, p point) []byte { return integer(text, p.state) })
	if in.clips.List != nil {
		in.column("int[] primvars:clip:indices", "", func(text []byte, p point) []byte { return integer(text, p.clip) })
		in.column("float[] primvars:phase", "vertex", func(text []byte, p point) []byte { return number(text, p.phase, 3) })
	}
	for i, primvar := range in.dyes {
		in.column("color3f[] primvars:"+primvar, "vertex", func(text []byte, p point) []byte { return colour(text, p.colours[i]) })
	}
	in.points, in.bounds = in.points[:0], geom.Bound()
}

func (in *instancer) write(p *page) {
	p.open("def PointInstancer %q", in.name)
	p.line("rel prototypes = %s", array(nil, in.paths, func(text []byte, name string) []byte {
		return fmt.Appendf(text, "<Prototypes/%s>", name)
	}))
	p.line(`string[] primvars:state = %s (interpolation = "vertex")`, array(nil, in.states.List, quoted))
	if in.clips.List != nil {
		p.line(`string[] primvars:clip = %s (interpolation = "vertex")`, array(nil, in.clips.List, quoted))
	}
	in.sheet.write(p)
	p.open(`def Scope "Prototypes"`)
	p.Join(&in.prototypes.Script)
	p.close()
	p.close()
	in.skinned.write(p)
}
