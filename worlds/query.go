package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/probe"
	"github.com/jostle/jostle/internal/state"
)

// Hit is a place on the surface of an entity, or of the scenery.
type Hit struct {
	Thing
	At       geom.Vec3
	Normal   geom.Vec3 // out of the surface
	Distance float64   // from the ray's start, or the sphere's centre. It is negative if that centre is inside
}

// Thing is an entity, or else a shape of the scenery.
type Thing struct {
	Entity ecs.Entity // 0 for the scenery
	Shape  string     // the scenery's name, if it has one
}

func thingOf(p state.Party) Thing {
	if p.Shape != nil {
		return Thing{Shape: p.Shape.Name}
	}
	return Thing{Entity: p.Entity}
}

func hitOf(h probe.Hit) Hit { return Hit{thingOf(h.Party), h.At, h.Normal, h.Distance} }

// Filter says whether a query may find an entity, or the scenery, which it is asked about as entity 0.
// A nil Filter accepts all. It is asked in no fixed order, and must neither change the world nor query it.
type Filter func(ecs.Entity) bool

func (f Filter) accepts(e ecs.Entity) bool { return f == nil || f(e) }

// Ray returns the first thing that is met on the way between two points. It passes through an entity that it starts in.
//
// An agent is an upright capsule, or its limbs once it is a ragdoll, and a walker or ball is a sphere. A fractured
// body is met in its fragments. A soft thing is its faces or lines, and the hit names the nearest particle.
// The scenery is the terrain, the obstacles and the surfaces, with sand at rest.
func (w *World) Ray(from, to geom.Vec3, among Filter) (Hit, bool) {
	hit, found := w.host.prober.Ray(from, to, among.accepts)
	return hitOf(hit), found
}

// Overlap appends the nearest place of each thing that reaches into a sphere: first
// the scenery, and then entities in order of ID. Things have the forms that they have for [World.Ray].
func (w *World) Overlap(hits []Hit, centre geom.Vec3, radius float64, among Filter) []Hit {
	for _, hit := range w.host.prober.Overlap(centre, radius, among.accepts) {
		hits = append(hits, hitOf(hit))
	}
	return hits
}
