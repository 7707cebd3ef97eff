package take

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// MostShapes is how many a form has before another takes its place. It is the most
// morph targets that every WebGL 2 device can hold.
const MostShapes = 256

// wardrobe finds the form and shape that stand for a painter's models.
type wardrobe struct {
	tick   int64
	forms  int
	shared map[models]*outfit
	// A walker's drawings are shapes of one form.
	flipbooks map[worlds.Look]*outfit
	// What deforms has a form of its own, which is kept only while it is seen.
	own, before map[Key]*outfit
	vertices    []raster.Vertex
}

type outfit struct {
	form    *Form // nil if there is nothing to draw
	shape   *Shape
	model   *raster.Model // that the shape is of
	sources []int32       // by vertex: its place among the model's points
}

func newWardrobe() wardrobe {
	return wardrobe{shared: map[models]*outfit{}, flipbooks: map[worlds.Look]*outfit{}, own: map[Key]*outfit{}, before: map[Key]*outfit{}}
}

// change begins a shot.
func (w *wardrobe) change(tick int64) {
	w.tick, w.own, w.before = tick, w.before, w.own
	clear(w.own)
}

// dress gives an actor its form and shape.
func (w *wardrobe) dress(a *Actor, worn models) {
	var o *outfit
	switch {
	case a.Kind == Pliant:
		o = w.reshaped(a, worn[Outer])
		w.own[a.Key] = o
	case a.Kind == Piece && a.Entity.Look == worlds.LookBall && worn[Outer].Shaded():
		o = w.redrawn(w.before[a.Key], worn[Outer])
		w.own[a.Key] = o
	case w.shared[worn] != nil:
		o = w.shared[worn]
	case a.Kind == Piece && (a.Entity.Look == worlds.LookPac || a.Entity.Look == worlds.LookGhost):
		o = w.redrawn(w.flipbooks[a.Entity.Look], worn[Outer])
		w.shared[worn], w.flipbooks[a.Entity.Look] = o, o
	case a.Kind == Scenery:
		o = w.tailor(worn, worn[Outer].Centre())
		w.shared[worn] = o
	default:
		o = w.tailor(worn, geom.Vec3{})
		w.shared[worn] = o
	}
	a.Form, a.Shape = o.form, o.shape
}

func (w *wardrobe) tailor(worn models, pivot geom.Vec3) *outfit {
	o := &outfit{form: newForm(worn, pivot), model: worn[Outer]}
	if o.form != nil {
		o.form.Number, o.form.First.Tick, o.shape = w.forms, w.tick, o.form.First
		w.forms++
	}
	return o
}

// next returns the same outfit in a further shape.
func (w *wardrobe) next(o *outfit, model *raster.Model, s *Shape) *outfit {
	s.Number, s.Tick = o.form.shapes, w.tick
	o.form.shapes++
	return &outfit{o.form, s, model, o.sources}
}

func (o *outfit) hasRoom() bool { return o != nil && o.form != nil && o.form.shapes < MostShapes }

// redrawn returns the outfit of a model that is the last one's, with its points moved.
func (w *wardrobe) redrawn(last *outfit, model *raster.Model) *outfit {
	switch {
	case last != nil && last.model == model:
		return last
	case last.hasRoom() && len(model.Points()) == len(last.model.Points()):
		return w.next(last, model, last.form.moved(model.Points(), last.sources))
	}
	o := w.tailor(models{model}, geom.Vec3{})
	if o.form != nil {
		o.sources = o.form.sources(model.Points())
	}
	return o
}

// reshaped returns the outfit of a pliant model, and gives the actor its colour if that is the same all over.
func (w *wardrobe) reshaped(a *Actor, model *raster.Model) *outfit {
	last, pivot := w.before[a.Key], model.Centre()
	if last != nil && last.form != nil {
		pivot = last.form.pivot
	}
	w.vertices = model.AppendPliant(w.vertices[:0], pivot)
	shape, tints := shapeOf(w.vertices), tintsOf(a, w.vertices)
	if shape == nil {
		return new(outfit)
	}
	if shape.Tints = tints; last != nil && last.form != nil && last.model == model && (tints == nil) == (last.shape.Tints == nil) {
		if shape.like(last.shape, min(last.form.Radius, 1)*1e-4) {
			return last
		} else if last.hasRoom() {
			return w.next(last, model, shape)
		}
	}
	o := w.tailor(models{model}, pivot)
	if o.form != nil {
		o.shape.Tints = tints
	}
	return o
}

func tintsOf(a *Actor, vertices []raster.Vertex) (tints []color.RGBA) {
	if a.Entity.Look != worlds.LookParticle || len(vertices) == 0 {
		return nil
	}
	a.Colours[Outer] = vertices[0].Color
	if a.Entity.Ramp == nil && !slices.ContainsFunc(vertices, func(v raster.Vertex) bool { return v.Color != a.Colours[Outer] }) {
		return nil
	}
	a.Colours[Outer] = color.RGBA{255, 255, 255, 255}
	for _, v := range vertices {
		tints = append(tints, v.Color)
	}
	return tints
}

func (s *Shape) like(other *Shape, within float64) bool {
	return slices.Equal(s.Tints, other.Tints) && slices.EqualFunc(s.Vertices, other.Vertices, func(a, b geom.Vec3) bool { return a.Sub(b).Len() <= within })
}
