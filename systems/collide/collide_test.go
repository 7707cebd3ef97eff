package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/state"
)

// Balls of every role come, go and jump about. Each tick must find just the gaps that a search of all pairs does.
func TestContactsMatchBruteForce(t *testing.T) {
	const radius = 0.5
	w, dice := state.New(nil, 30, 1), rand.New(rand.NewPCG(1, 2))
	g := w.AddGroup("balls", diag.Pos{})
	g.Require(w.Spin.ID(), w.Body.ID(), w.Bulk.ID(), w.Rigid.ID())
	g.Enabled, w.BodyGroups, w.Colliders = true, []*state.Group{g}, []state.Collider{{Shape: collider.Sphere(radius)}}
	s := New(w)
	jump := func(e ecs.Entity) {
		*w.Position.Get(w.World, e) = geom.Vec3{X: dice.Float64(), Y: dice.Float64(), Z: dice.Float64()}.Scale(9)
		w.Wake(e)
	}
	spawn := func() ecs.Entity {
		e := w.Spawn(g.Components...)
		w.Orientation.Get(w.World, e).W, w.Rigid.Get(w.World, e).Motion = 1, state.Motion(dice.IntN(4)/3)
		jump(e)
		return e
	}
	balls := make([]ecs.Entity, 250)
	for i := range balls {
		balls[i] = spawn()
	}
	for tick := range 30 {
		s.Find()
		found := map[uint64]float64{}
		for _, pair := range *w.Pairs {
			for _, m := range pair.Of(*w.Manifolds) {
				if _, twice := found[linkKey(pair.A, pair.B)]; twice {
					t.Fatalf("in tick %d, %d and %d are paired twice", tick, pair.A, pair.B)
				}
				found[linkKey(pair.A, pair.B)] = float64(m.Points[0].Gap)
			}
		}
		for i := int32(1); int(i) < len(w.Solids); i++ {
			for j := int32(1); j < i; j++ {
				a, b := &w.Solids[i], &w.Solids[j]
				want := a.Pose.At.Sub(b.Pose.At).Len() - 2*radius
				got, has := found[linkKey(i, j)]
				if has != (want < margin && (a.Role.Dynamic() || b.Role.Dynamic())) || has && math.Abs(got-want) > 1e-6 {
					t.Fatalf("in tick %d, %d and %d are %g apart; found %v, at %g", tick, i, j, want, has, got)
				}
				if want < 0 && a.Role.Dynamic() && b.Role.Dynamic() && (a.Island != b.Island || a.Role != b.Role) {
					t.Fatalf("in tick %d, %d and %d touch, but are not one island", tick, i, j)
				}
			}
		}
		for _, e := range balls {
			w.Rigid.Get(w.World, e).Asleep = true
		}
		for range 4 {
			gone := dice.IntN(len(balls))
			w.Despawn(balls[gone])
			balls[gone] = spawn()
			jump(balls[dice.IntN(len(balls))])
		}
	}
}
