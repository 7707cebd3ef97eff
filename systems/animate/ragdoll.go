package animate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// ragdolls is the agents that have fallen. Each keeps its id and its behaviour. Its limbs
// are bodies of no group, with no id, which last for as long as it is a ragdoll.
type ragdolls struct {
	ragdoll ecs.Component[character.Ragdoll]
	limbs   *ecs.Query
	falls   *[]fall

	colliders int // how many the world was loaded with, or -1 until a limb needs one
	capsules  []collider.Shape
	orphans   []ecs.Entity
	poser     character.Poser
}

// fall is an agent that is about to be a ragdoll.
type fall struct {
	Agent ecs.Entity
	Push  geom.Vec3 // a velocity that is added to its own
}

func (r *ragdolls) init(w *state.World) {
	r.ragdoll = ecs.Register[character.Ragdoll](w.World, "ragdoll")
	r.limbs, r.falls, r.colliders = w.Query(w.Limb.ID()), ecs.NewList[fall](w.World, "falls"), -1
}

// AllowFalls lets the members of a group, which has been added, be ragdolls.
func (s *System) AllowFalls(g *state.Group) {
	w, c := s.world, s.casts[g]
	tag := ecs.Register[struct{}](w.World, "limbs of "+g.Name).ID()
	c.limbs = &state.Group{Name: g.Name, Number: g.Number, Pos: g.Pos, GroupState: g.GroupState, Members: w.Query(tag)}
	c.limbs.Require(
		tag, w.Limb.ID(), w.Position.ID(), w.Velocity.ID(), w.Orientation.ID(), w.Spin.ID(),
		w.Body.ID(), w.Bulk.ID(), w.Rigid.ID(), w.Impact.ID(), w.Joint.ID(),
	)
	w.BodyGroups = append(w.BodyGroups, c.limbs)
}

// Fell asks for the context's agent to be a ragdoll, with a velocity added to its own.
func (s *System) Fell(ctx *formula.Context, push geom.Vec3) {
	*s.falls = append(*s.falls, fall{state.Self(ctx), push})
}

// Fall removes the limbs of those who have gone or got up, and makes those of the newly fallen.
func (s *System) Fall() {
	if len(*s.falls) == 0 && s.limbs.Len() == 0 {
		return
	}
	s.bury()
	for _, f := range *s.falls {
		if t, row := s.world.Locate(f.Agent); t != nil && !t.Has(s.ragdoll.ID()) && len(s.castOf(t, row).Character.Limbs()) > 0 {
			s.dismember(f)
		}
	}
	if len(*s.falls)+len(s.orphans) > 0 {
		s.world.Rearranged()
	}
	*s.falls = (*s.falls)[:0]
	s.shape()
}

// bury removes limbs that are nobody's. An owner that has joined a group stands up where it lay.
func (s *System) bury() {
	w := s.world
	s.orphans = s.orphans[:0]
	for e, l := range ecs.Each(s.limbs, w.Limb) {
		t, row := w.Locate(l.Owner)
		if t != nil && t.Has(s.ragdoll.ID()) {
			continue
		}
		if s.orphans = append(s.orphans, e); t != nil && l.Number == 0 {
			at := w.Position.At(t, row)
			*at, _ = w.Ground.Drop(*at)
			*at, *w.Velocity.At(t, row) = w.Ground.Eject(*at, w.Agent.At(t, row).Radius, w.Off), geom.Vec3{}
		}
	}
	for _, e := range s.orphans {
		_ = w.Despawn(e) // it is alive
	}
}

// shape gives each limb its collider. Since every agent has its own size, they are scratch.
func (s *System) shape() {
	w := s.world
	if s.colliders < 0 {
		s.colliders = len(w.Colliders)
	}
	w.Colliders, s.capsules = w.Colliders[:s.colliders], reuse.Resized(s.capsules, s.limbs.Len())
	for l, bulk := range ecs.Each2(s.limbs, w.Limb, w.Bulk) {
		capsule := &s.capsules[len(w.Colliders)-s.colliders]
		*capsule, bulk.Collider = collider.Upright(l.Radius, l.Length), int32(len(w.Colliders))
		w.Colliders = append(w.Colliders, state.Collider{Shape: capsule})
	}
}

// Follow moves each ragdoll to its pelvis, poses it by its limbs, and lets it feel their blows.
func (s *System) Follow() {
	w := s.world
	if s.limbs.Len() == 0 {
		return
	}
	for _, pelvises := range [...]bool{true, false} {
		for _, t := range s.limbs.Tables() {
			for row, l := range w.Limb.Column(t) {
				if (l.Number == 0) == pelvises {
					s.follow(&l, t, row)
				}
			}
		}
	}
	w.Rearranged()
}

func (s *System) follow(l *state.Limb, from *ecs.Table, at int) {
	w := s.world
	t, row := w.Locate(l.Owner)
	doll, body := s.ragdoll.At(t, row), geom.Pose{At: *w.Position.At(from, at), Turn: *w.Orientation.At(from, at)}
	if doll == nil {
		return
	}
	if l.Number == 0 {
		*w.Position.At(t, row), *w.Velocity.At(t, row) = body.At, *w.Velocity.At(from, at)
	}
	*w.Impact.At(t, row) = max(*w.Impact.At(t, row), *w.Impact.At(from, at))
	agent := geom.Pose{At: *w.Position.At(t, row), Turn: *w.Orientation.At(t, row)}
	offset := s.castOf(t, row).Character.Limbs()[l.Number].Offset
	turn := agent.Turn.Inverse().Mul(body.Turn).Mul(offset.Turn.Inverse())
	bone := agent.Local(body.At).Scale(1 / float64(s.Stride.At(t, row).Scale)).Sub(turn.Rotate(offset.At))
	doll.Limbs[l.Number] = character.Place{At: f32.Narrow(bone), Turn: character.Narrow(turn)}
}
