// Package collide finds where bodies touch each other, the scenery and agents,
// or may within a tick, and wakes the islands that are disturbed.
package collide

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// margin is the gap within which solids have contacts even if they are not closing, in metres.
const margin = 0.02

// System finds a world's contacts.
type System struct {
	w           *state.World
	joints      *ecs.Query
	lastGravity *geom.Vec3

	roster
	broad
	narrow
	joined    index // the pairs that have a joint
	oldLinks  []state.Link
	disturbed []bool // by solid: something has happened that it must wake for
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{
		w: w, joints: w.Query(w.Joint.ID()),
		lastGravity: ecs.NewResource[geom.Vec3](w.World, "last gravity"),
	}
	s.names = ecs.NewList[ecs.Entity](w.World, "solids")
	s.narrow.init(s)
	return s
}

// Find lists the solids and contacts of the coming tick. Agents must have moved already.
func (s *System) Find() {
	w := s.w
	w.Astir = false
	if !s.gatherBodies() {
		s.forget()
		return
	}
	s.gatherFixtures()
	s.measured = false
	if len(w.Agents.Groups) > 0 {
		s.gatherAgents()
	}
	s.gatherJoints()
	if s.quiet() {
		return
	}
	s.measure()
	s.findCandidates()
	s.touch()
	s.wake()
	s.remember()
}

// quiet reports whether all is asleep, and as it was.
func (s *System) quiet() bool {
	for i := range s.w.Solids {
		if role := s.w.Solids[i].Role; role == state.Free || role == state.Driven || s.disturbed[i] {
			return false
		}
	}
	return s.unchanged()
}

func (s *System) forget() {
	w := s.w
	w.Solids, w.Joints, *s.names = w.Solids[:0], w.Joints[:0], (*s.names)[:0]
	*w.Pairs, *w.Manifolds, *w.Links = (*w.Pairs)[:0], (*w.Manifolds)[:0], (*w.Links)[:0]
}
