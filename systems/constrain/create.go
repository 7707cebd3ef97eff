package constrain

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// A weld joins particles that are within this share of an edge, unless it has a max_distance.
const coincident = 0.01

// create ties each chosen particle that the bond has not tied, if there is an anchor in reach.
func (s *System) create(b *Bond) {
	w, t := s.w, b.Of
	s.choose(b)
	// Once some are despawned, it may have meant those.
	if len(s.chosen) == 0 && !b.Repeats && !b.Empty && b.Offered == 0 && t.Members.Len() == int(t.Made) {
		w.Fault(w.Context(0), b.WherePos, fmt.Sprintf("where picks no point of %s, which lies within %s", t.Name, s.extent(t)))
	}
	if b.Offered = t.Made; len(s.chosen) == 0 {
		return
	}
	if !b.Begun {
		box := geom.Bound()
		for _, c := range s.chosen {
			box = box.Union(geom.Bound(w.Motes.Start[c.slot]))
		}
		b.Begun, b.Centre = true, box.Centre()
	}
	b.now, s.made = b.offset(w.Time()), s.made[:0]
	s.survey(b)
	for _, c := range s.chosen {
		if made, found := s.findAnchor(b, c.slot, c.within); found {
			s.made = append(s.made, made)
		}
	}
	if len(s.made) == 0 {
		return
	}
	s.population.Make(b.Group, len(s.made), func(ctx *formula.Context, i int) {
		made := &s.made[i]
		if made.Section = 1; b.Type == Weld {
			made.Section = s.seamAt(t, made.Point-t.First)
		}
		*s.tie.At(ctx.Table, ctx.Row), *w.Position.At(ctx.Table, ctx.Row) = *made, w.Motes.Start[made.Point]
	})
}

// choice is a particle that is to be tied, and how far its anchor may be.
type choice struct {
	slot   int32
	within float64
}

func (s *System) choose(b *Bond) {
	t := b.Of
	tied := s.marks[t.First:t.end()]
	for _, table := range b.Members.Tables() {
		for ties, row := s.tie.Column(table), 0; row < len(ties); row++ {
			s.marks[ties[row].Point] = 1
		}
	}
	s.chosen = s.chosen[:0]
	s.forMembers(t.Group, func(ctx *formula.Context, i int32) {
		if tied[i] != 0 || !b.Repeats && uint32(i) < b.Offered || b.Where != nil && !b.Where(ctx) {
			return
		}
		c := choice{t.First + i, math.Inf(1)}
		if b.Within != nil {
			c.within = max(b.Within(ctx), 0) + shape.Touch
		} else if b.Type == Weld {
			c.within = coincident * t.MeanLengthAt(i)
		}
		s.chosen = append(s.chosen, c)
	})
	clear(tied)
}

func (s *System) extent(t *Thing) string {
	box := geom.Bound(s.w.Motes.Start[t.First:][:t.Made]...)
	round := func(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }
	return fmt.Sprintf("x %g..%g, y %g..%g, z %g..%g", round(box.Min.X), round(box.Max.X), round(box.Min.Y), round(box.Max.Y), round(box.Min.Z), round(box.Max.Z))
}

// findAnchor returns the tie of a particle to the nearest place on a bond's target.
func (s *System) findAnchor(b *Bond, slot int32, within float64) (made tie, found bool) {
	w, point := s.w, s.w.Motes.Start[slot]
	made.Point = slot
	switch {
	case b.Type == Pin:
		made.Local, made.Turn = point, *w.Orientation.Get(w.World, b.Of.Particles[slot-b.Of.First])
		if w.Clock.Tick > 0 { // it joins its keys where they have got to
			made.Local, made.Turn = b.now.Local(point), b.now.Turn.Inverse().Mul(made.Turn)
		}
		return made, true
	case b.Shape != nil:
		local := b.now.Local(point)
		made.Local = b.rail.find(&made.Spot, local, false).at
		made.Gap = local.Sub(made.Local).Scale(b.now.Scale)
	case b.Carriers != nil:
		if !s.findCarrier(b, &made, point, within) {
			return made, false
		}
	default:
		if made.Spot, found = s.findSpot(b, slot, within); !found {
			return made, false
		}
		made.Gap = point.Sub(s.cloth.At(&made.Spot))
	}
	switch length := made.Gap.Len(); {
	case length > within:
		return made, false
	case b.Type == Weld:
		s.mate(slot, made.Spot.Corners[0])
	case length > shape.Touch:
		made.Length, made.Lean = length, made.Gap.Unit()
	}
	return made, true
}

// seamAt returns what a weld's force is spread over: half the seam's edges beside a particle, or a third of its faces in a solid.
func (s *System) seamAt(t *Thing, p int32) (section float64) {
	loose := func(q int32) bool { return s.cloth.Mates[t.First+q] == t.First+q }
	if t.Triangles == nil {
		return 1
	}
	faces := t.facesAt().At(p)
	if t.Stuff == state.Flesh {
		for _, face := range faces {
			if c := t.Triangles[face]; !slices.ContainsFunc(c[:], loose) {
				section += t.Area(c) / 3
			}
		}
		return orElse(section, float64(t.MeanLengthAt(p)*t.MeanLengthAt(p)))
	}
	for _, edge := range t.EdgesAt.At(p) {
		other, sides := t.Other(edge, p), 0
		for _, face := range faces {
			if slices.Contains(t.Triangles[face][:], other) {
				sides++
			}
		}
		if sides == 1 && !loose(other) {
			section += float64(t.Length(edge) / 2)
		}
	}
	return orElse(section, t.MeanLengthAt(p))
}

func orElse(x, otherwise float64) float64 {
	if x == 0 {
		return otherwise
	}
	return x
}
