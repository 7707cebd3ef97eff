package collide

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// roster relates the solids of this tick to those of the last.
type roster struct {
	names    *[]ecs.Entity // of the last tick's solids
	renumber []int32       // what each of those is now, or absent
	byName   index         // of the same; filled only if they have changed places
	indexed  bool

	current  index // this tick's solids by name, for joints
	capsules []collider.Shape
}

// enrol adds a solid, and reports whether it was there in the last tick.
func (s *System) enrol(solid *state.Solid) (known bool) {
	names, now := *s.names, int32(len(s.w.Solids))
	was := now
	if int(now) >= len(names) || names[now] != solid.Entity {
		if !s.indexed {
			s.indexed = true
			s.byName.reset(len(names))
			for i, name := range names {
				s.byName.put(uint64(name), int32(i))
			}
		}
		was = s.byName.get(uint64(solid.Entity))
	}
	if was != absent {
		s.renumber[was] = now
	}
	s.w.Solids, s.disturbed = append(s.w.Solids, *solid), append(s.disturbed, false)
	return was != absent
}

func (s *System) unchanged() bool { return !s.indexed && len(*s.names) == len(s.w.Solids) }

func (s *System) remember() {
	*s.names = reuse.Resized(*s.names, len(s.w.Solids))
	for i := range s.w.Solids {
		(*s.names)[i] = s.w.Solids[i].Entity
	}
}

// gatherBodies begins the list of solids, and reports whether there is any body.
func (s *System) gatherBodies() bool {
	w := s.w
	w.Solids, s.disturbed, s.indexed = w.Solids[:0], s.disturbed[:0], false
	s.renumber = reuse.Resized(s.renumber, len(*s.names))
	for i := range s.renumber {
		s.renumber[i] = absent
	}
	s.enrol(&state.Solid{Pose: geom.Pose{Turn: geom.Quat{W: 1}}})
	for _, g := range w.BodyGroups {
		for _, t := range g.Tables() {
			if t.Has(w.Rigid.ID()) {
				s.gatherTable(t)
			}
		}
	}
	*s.lastGravity = *w.Gravity
	return len(w.Solids) > 1
}

func (s *System) gatherTable(t *ecs.Table) {
	w := s.w
	positions, orientations := w.Position.Column(t), w.Orientation.Column(t)
	velocities, spins, pushes := w.Velocity.Column(t), w.Spin.Column(t), w.Push.Column(t)
	rigids, bodies, bulks := w.Rigid.Column(t), w.Body.Column(t), w.Bulk.Column(t)
	for row, e := range t.Entities() {
		rigid := &rigids[row]
		known := s.enrol(&state.Solid{
			Pose: geom.Pose{At: positions[row], Turn: orientations[row]}, Centre: bulks[row].Centre,
			Velocity: velocities[row], Spin: spins[row],
			Friction: bodies[row].Friction, Restitution: bodies[row].Restitution,
			Collider: w.Colliders[bulks[row].Collider], Entity: e, Table: t, Row: row, Rigid: rigid,
		})
		solid := &w.Solids[len(w.Solids)-1]
		solid.Stirred, rigid.Stirred = rigid.Stirred || !known, false
		if rigid.Motion != state.Dynamic {
			if rigid.Motion == state.Static {
				solid.Velocity, solid.Spin = geom.Vec3{}, geom.Vec3{}
			}
			swelling := w.SwellingOf(bulks[row].Collider)
			solid.Growth, solid.Stirred = swelling.Growth, solid.Stirred || swelling.Resized
			rigid.Asleep = !solid.Moves()
			drive(solid)
			continue
		}
		var push geom.Vec3
		if pushes != nil {
			push = pushes[row]
		}
		if solid.Stirred || rigid.Asleep && (push != rigid.Pushed || *w.Gravity != *s.lastGravity || solid.Moves()) {
			rigid.Asleep, rigid.Rested = false, 0
		}
		solid.Role, solid.Acceleration, rigid.Pushed = state.Free, w.Gravity.Add(push), push
		if rigid.Asleep {
			solid.Role = state.Sleeping
		}
	}
}

// drive gives a solid that nothing can move its role.
func drive(solid *state.Solid) {
	if solid.Stirred || solid.Moves() {
		solid.Role = state.Driven
	}
}

func (s *System) gatherFixtures() {
	w := s.w
	for i := range w.Fixtures {
		f := &w.Fixtures[i]
		if f.Enabled != nil && !*f.Enabled {
			continue
		}
		fixed := f.Solid()
		fixed.Entity = ecs.Entity(1 + i)
		known := s.enrol(&fixed)
		solid := &w.Solids[len(w.Solids)-1]
		solid.Stirred = !known || f.Resized
		drive(solid)
	}
}

// gatherAgents adds those who are near a dynamic body. The rest cost a test of one box.
func (s *System) gatherAgents() {
	w := s.w
	s.measure()
	first := len(w.Solids)
	around := s.awake.Bounds().Union(s.asleep.Bounds())
	s.capsules = s.capsules[:0]
	for _, g := range w.Agents.Groups {
		for _, t := range g.Tables() {
			if t.Has(w.Fallen.ID()) {
				continue
			}
			velocities, agents := w.Velocity.Column(t), w.Agent.Column(t)
			for row, feet := range w.Position.Column(t) {
				box := w.AgentBox(feet, velocities[row], agents[row].Radius)
				if box.Overlaps(around) && (s.awake.meets(box) || s.asleep.meets(box)) {
					solid, capsule := w.AgentSolid(t, row)
					s.enrol(&solid)
					s.boxes, s.capsules = append(s.boxes, box), append(s.capsules, capsule)
				}
			}
		}
	}
	for i := range s.capsules {
		w.Solids[first+i].Shape = &s.capsules[i]
	}
}

// gatherJoints links the solids that joints hold. One that comes or goes disturbs both.
func (s *System) gatherJoints() {
	w := s.w
	s.oldLinks = append(s.oldLinks[:0], *w.Links...)
	*w.Links, w.Joints = (*w.Links)[:0], w.Joints[:0]
	count := s.joints.Len()
	s.joined.reset(count)
	if count > 0 {
		s.current.reset(len(w.Solids))
		for i := range w.Solids {
			s.current.put(uint64(w.Solids[i].Entity), int32(i))
		}
		for _, t := range s.joints.Tables() {
			for joints, row := w.Joint.Column(t), 0; row < len(joints); row++ {
				s.link(&joints[row])
			}
		}
	}
	if slices.Equal(s.oldLinks, *w.Links) && s.unchanged() {
		return
	}
	for _, old := range s.oldLinks {
		if a, b := s.renumber[old.A], s.renumber[old.B]; a == absent || b == absent || s.joined.get(linkKey(a, b)) == absent {
			s.release(a)
			s.release(b)
		}
	}
}

func (s *System) link(joint *state.Joint) {
	w := s.w
	a, b := s.current.get(uint64(joint.A)), s.current.get(uint64(joint.B))
	if a == absent || b == absent || a == b {
		return
	}
	if !joint.Known {
		joint.Known = true
		s.release(a)
		s.release(b)
	}
	s.joined.put(linkKey(a, b), 0)
	*w.Links, w.Joints = append(*w.Links, state.Link{A: a, B: b}), append(w.Joints, joint)
}

// release disturbs a solid, if it is still there.
func (s *System) release(solid int32) {
	if solid != absent {
		s.disturbed[solid] = true
	}
}
