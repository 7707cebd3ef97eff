package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/state"
)

func (b *builder) addGravity() {
	w := b.world
	*w.Gravity, w.Substeps = geom.Vec3{Y: -9.81}, b.file.Substeps
	if b.file.Node.Get("gravity") != nil {
		*w.Gravity = b.file.Gravity
	}
	b.addKnob("gravity", &state.Variable{
		Read: formula.OfVector(func(*formula.Context) geom.Vec3 { return *w.Gravity }),
		Write: func(ctx *formula.Context, v formula.Value) {
			*w.Gravity = v.Vector()
			if !w.Gravity.Finite() {
				ctx.Fault(ctx, b.file.At("timeline").Pos, "gravity is infinite")
			}
		},
	})
}

// addFixtures gives bodies and soft things the terrain and obstacles to collide with, and agents those obstacles that move.
func (b *builder) addFixtures() {
	w := b.world
	rigid := len(b.bodies) > 0 || b.hasRagdolls()
	physical := rigid || len(w.Softs) > 0
	w.Coupled = w.Coupled || rigid && len(w.Softs) > 0
	for _, s := range w.Shapes {
		moves := s.Keys != nil && s.Obstacle != nil
		if !moves && (!physical || !s.Terrain && s.Obstacle == nil) {
			continue
		}
		s.Keys.Check(b.report, false)
		if len(s.Mesh.Faces) == 0 {
			continue // a fence stops only agents
		}
		if moves {
			b.barrier.Fixtures = append(b.barrier.Fixtures, len(w.Fixtures))
		}
		w.Fixtures = append(w.Fixtures, state.Fixture{
			Shape: solid.Collider(s, solid.Local(s)), Pose: s.Offset.Moved(s.Pose), Friction: s.Friction, Enabled: s.Enabled, Scenery: s,
		})
		if s.Keys != nil {
			b.propel.AddFixture(len(w.Fixtures)-1, s)
		}
	}
	for _, one := range b.bodies {
		b.addBarrier(one)
	}
	if physical {
		for _, g := range w.Agents.Groups {
			g.Require(w.Impact.ID())
		}
	}
}

// addBarrier has agents go round a group of bodies that the obstacles name, or round its chunks alone.
func (b *builder) addBarrier(one *body) {
	place := func(name string) int {
		return slices.IndexFunc(b.file.Obstacles, func(n *doc.Node) bool { return n.Text == name })
	}
	whole, chunks := place(one.Name), place(one.Name+".chunks")
	if whole >= 0 {
		b.barrier.Groups = append(b.barrier.Groups, one.Group)
	}
	switch {
	case one.chunks != nil && max(whole, chunks) >= 0:
		b.barrier.Groups = append(b.barrier.Groups, one.chunks.Group)
	case chunks >= 0:
		b.report.Errorf(b.file.Obstacles[chunks].Pos, "%s has no chunks: it is not fractured", one.Name)
	}
}
