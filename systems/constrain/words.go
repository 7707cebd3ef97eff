package constrain

import (
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/state"
)

// part is a particle, element or tie that an expression is about.
type part struct {
	home
	table *ecs.Table
	row   int
	index int32
}

func (s *System) partOf(ctx *formula.Context) (p part, ok bool) {
	if who := s.w.Identity.At(ctx.Table, ctx.Row); who != nil {
		p = part{s.homes[who.Group], ctx.Table, ctx.Row, int32(who.Index)}
	}
	return p, p.thing != nil
}

// mean returns that of a vector over its particles.
func (p part) mean(of func(particle int32) geom.Vec3) geom.Vec3 {
	switch {
	case p.family != nil:
		return p.family.mean(p.index, of)
	case p.bond != nil:
		return of(p.thing.s.tie.At(p.table, p.row).Point - p.thing.First)
	}
	return of(p.index)
}

func (p part) meanNumber(of func(particle int32) float64) float64 {
	return p.mean(func(particle int32) geom.Vec3 { return geom.Vec3{X: of(particle)} }).X
}

func (p part) rest() geom.Vec3 { return p.mean(func(i int32) geom.Vec3 { return p.thing.Laid[i] }) }

func (s *System) addWords() {
	w := s.w
	name := func(name string, of ecs.ID, kind formula.Type, read func(part) formula.Value) {
		e := formula.Stored(kind, func(ctx *formula.Context) (v formula.Value) {
			if p, ok := s.partOf(ctx); ok && p.table.Has(of) {
				return read(p)
			}
			return v
		})
		w.Words.Name(name, state.Plain(of, e))
	}
	number := func(word string, of ecs.ID, read func(part) float64) {
		name(word, of, formula.Number, func(p part) formula.Value { return formula.Scalar(read(p)) })
	}
	particle, element := w.Matter.ID(), w.Law.ID()
	for _, of := range []ecs.ID{particle, element} {
		name("rest_position", of, formula.Vector, func(p part) formula.Value { return formula.Point(p.rest()) })
		number("edge_length", of, func(p part) float64 { return p.meanNumber(p.thing.MeanLengthAt) })
	}
	for word, read := range map[string]func(part) float64{
		"mass":   func(p part) float64 { return p.thing.mass(p.index, w.Matter.At(p.table, p.row)) },
		"radius": func(p part) float64 { return w.Matter.At(p.table, p.row).Thickness },
	} {
		number(word, particle, read)
		number(word, element, func(p part) float64 { return p.among(read) })
	}
	number("impact", element, func(p part) float64 {
		return p.among(func(p part) float64 { return *w.Impact.At(p.table, p.row) })
	})
	for word, read := range map[string]func(part) float64{
		"stress":       func(p part) float64 { return float64(f32.Abs(*s.stress.At(p.table, p.row))) },
		"stretch":      s.stretchOf,
		"plastic_flow": func(p part) float64 { return float64(s.plastic.At(p.table, p.row).Flow) },
	} {
		number(word, element, read)
		number(word, particle, func(p part) float64 { return p.around(read) })
	}
	w.Words.Function("along", func(scope state.Scope) formula.Function {
		return formula.Function{Takes: "point", Compile: func(c *formula.Call) formula.Expr { return s.along(c, scope) }}
	})
}

// among returns the mean of a number over an element's or a tie's particles.
func (p part) among(read func(part) float64) float64 {
	return p.meanNumber(func(i int32) float64 {
		if table, row := p.thing.s.w.Locate(p.thing.Particles[i]); table != nil {
			return read(part{home{thing: p.thing}, table, row, i})
		}
		return 0
	})
}

// around returns the mean of a number over the stretch elements at a particle.
func (p part) around(read func(part) float64) (sum float64) {
	f, count := p.thing.families[0], 0.0
	for _, i := range f.at.At(p.index) {
		if table, row := p.thing.s.w.Locate(f.entities[i]); table != nil {
			sum, count = sum+read(part{home{thing: p.thing, family: f}, table, row, i}), count+1
		}
	}
	return sum / max(count, 1)
}

func (s *System) stretchOf(p part) float64 {
	if p.bond != nil {
		return s.tie.At(p.table, p.row).Stretch
	}
	var corners [4]geom.Vec3
	for i, corner := range p.family.cornersOf(p.index) {
		if corners[i] = p.thing.position(corner); !corners[i].Finite() {
			return 0
		}
	}
	return p.family.read(p.table, p.row, p.index, corners).stretch
}

// painted returns where a part reads a shape's paint. On its own shape that is where it was made, however it has moved.
func (s *System) painted(ctx *formula.Context, on *state.Shape) geom.Vec3 {
	p, _ := s.partOf(ctx)
	switch b := p.bond; {
	case b != nil && b.Other != nil && (s.atAnchor || on == b.Other.Shape && on != p.thing.Shape):
		var rest geom.Vec3
		spot := &s.tie.At(p.table, p.row).Spot
		for i, slot := range spot.Corners {
			t := s.thingAt(slot)
			rest = rest.Add(t.Home(slot - t.First).Scale(spot.Weights[i]))
		}
		return rest
	case b != nil && on == b.Shape:
		return s.tie.At(p.table, p.row).Local
	case on == p.thing.Shape && !s.atAnchor:
		return p.mean(p.thing.Home)
	}
	return on.Start(s.w.PositionIn(p.table, p.row))
}

func (s *System) thingAt(slot int32) (t *Thing) {
	for _, t = range s.things {
		if slot < t.end() {
			break
		}
	}
	return t
}

// ruler remembers the distances over a thing's edges from the particles that have been asked about.
type ruler struct {
	lock   sync.Mutex
	points near.Index
	from   map[uint64][]float64
}

const mostRulers = 16

func (s *System) along(c *formula.Call, scope state.Scope) formula.Expr {
	soft := false
	for _, g := range scope.Groups {
		soft = soft || s.homes[g.Number].thing != nil
	}
	if !soft {
		return c.Fail("is measured over a soft thing, and here there is none")
	}
	point := c.Vector(0)
	return formula.OfNumber(func(ctx *formula.Context) float64 {
		p, ok := s.partOf(ctx)
		if from := point(ctx); ok && from.Finite() {
			distances := p.thing.distancesFrom(from)
			return p.meanNumber(func(i int32) float64 { return distances[int(i)%len(p.thing.Original)] })
		}
		return state.Nowhere().X
	})
}

// distancesFrom returns each particle's from the one that is nearest to a point in its shape. Those of the first copy serve for all.
func (t *Thing) distancesFrom(point geom.Vec3) []float64 {
	r := &t.ruler
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.from == nil {
		r.from = map[uint64][]float64{}
		for i, at := range t.Original {
			r.points.Add(near.Point{At: at, Entity: 1, ID: uint64(i)})
		}
		r.points.Build()
	}
	source := r.points.Nearest(point, 0).ID
	if r.from[source] == nil {
		if len(r.from) == mostRulers {
			clear(r.from)
		}
		r.from[source] = t.Along(int32(source))
	}
	return r.from[source]
}
