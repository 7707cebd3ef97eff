package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// Links visits each edge of the elements that resist stretch, and each tie from its point to its anchor, with the stress.
func (s *System) Links(visit func(from, to geom.Vec3, stress float64)) {
	for _, t := range s.things {
		for _, f := range t.families {
			if f.over == nil {
				f.links(visit)
			}
		}
	}
	for _, b := range s.bonds {
		for _, table := range b.Tables() {
			for row, k := range s.tie.Column(table) {
				visit(b.Of.position(k.Point-b.Of.First), s.anchorOf(b, &k), s.loadOf(table, row))
			}
		}
	}
}

// Particles returns the soft thing that an element or a tie belongs to, and the indexes of those that it holds.
func (s *System) Particles(t *ecs.Table, row int) (of *state.Soft, indexes [4]int32, count int) {
	who := s.w.Identity.At(t, row)
	h := s.homes[who.Group]
	if h.family != nil {
		return h.thing.Soft, h.family.corners[who.Index], h.family.kind.Corners
	}
	return h.thing.Soft, [4]int32{s.tie.At(t, row).Point - h.thing.First}, 1
}

func (s *System) loadOf(t *ecs.Table, row int) float64 { return float64(f32.Abs(*s.stress.At(t, row))) }

func (f *family) links(visit func(from, to geom.Vec3, stress float64)) {
	s := f.thing.s
	for _, table := range f.Tables() {
		for row, who := range s.w.Identity.Column(table) {
			corners := f.cornersOf(int32(who.Index))
			for i, a := range corners {
				for _, b := range corners[:i] {
					visit(f.thing.position(a), f.thing.position(b), s.loadOf(table, row))
				}
			}
		}
	}
}

// anchorOf returns where a tie's anchor is between ticks.
func (s *System) anchorOf(b *Bond, k *tie) (anchor geom.Vec3) {
	w := s.w
	switch t, row := w.Locate(k.Carrier); {
	case b.Other != nil:
		for i, slot := range k.Spot.Corners {
			if thing := s.thingAt(slot); k.Spot.Weights[i] != 0 {
				anchor = anchor.Add(thing.position(slot - thing.First).Scale(k.Spot.Weights[i]))
			}
		}
		return anchor
	case t != nil && t.Has(w.Bulk.ID()):
		return w.Frame(t, row).Apply(k.Local)
	case t != nil:
		return geom.Pose{At: *w.Position.At(t, row), Turn: *w.Orientation.At(t, row)}.Apply(k.Local)
	case b.Shape != nil:
		return b.Shape.Offset.Apply(k.Local)
	}
	return b.Of.position(k.Point - b.Of.First)
}
