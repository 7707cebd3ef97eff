package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Blow is two things striking each other.
type Blow struct {
	A, B       Party
	At, Normal geom.Vec3 // from A to B
	Impulse    float64   // N·s
}

// Party is an entity, or else a shape of the scenery.
type Party struct {
	Entity ecs.Entity
	Shape  *Shape
}

// Limb is one body of a ragdoll.
type Limb struct {
	Owner          ecs.Entity
	Number         int64 // among its character's limbs
	Radius, Length float64
}

// Party returns what users know a solid as. A limb is its agent.
func (w *World) Party(s *Solid) Party {
	if s.Table == nil {
		return Party{Shape: s.Scenery}
	}
	if limb := w.Limb.At(s.Table, s.Row); limb != nil {
		return Party{Entity: limb.Owner}
	}
	return Party{Entity: s.Entity}
}

// Note logs what has befallen a living entity.
func (w *World) Note(h Happening, t *ecs.Table, row int) {
	who := w.Identity.At(t, row)
	h.Entity, h.Group, h.ID, h.At = t.Entities()[row], who.Group, who.ID, *w.Position.At(t, row)
	w.Log = append(w.Log, h)
}
