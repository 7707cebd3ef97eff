package propel

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/state"
)

// Mould is how to make the bodies of a group. It is their state.Habitat.
type Mould struct {
	Bulk   state.Bulk
	Pose   geom.Pose // of the centre of mass, where its shape is
	Motion state.Motion
	Keys   keys.Track
	Launch func(*formula.Context) // gives a new one its velocity, spin and keys

	*lot
}

// AddMould makes a mould ready for use.
func (s *System) AddMould(m Mould) *Mould {
	m.lot = &lot{&s.yard, m.Pose.At, s.yard.radii[m.Bulk.Collider]}
	return &m
}

// Lodge is for state.Habitat.
func (m *Mould) Lodge(ctx *formula.Context, site state.Site) {
	w, t, row := m.yard.world, ctx.Table, ctx.Row
	turn := w.Orientation.At(t, row)
	*turn, w.Rigid.At(t, row).Motion = turn.Mul(m.Pose.Turn), m.Motion
	m.Launch(ctx)
	m.yard.note(t, row)
}

// Form gives a new body its bulk.
func (m *Mould) Form(ctx *formula.Context) { *m.yard.world.Bulk.At(ctx.Table, ctx.Row) = m.Bulk }

// Recast gives the mould's form and motion to a body that has come from another group. If it is simulated, it goes on as it was going.
func (m *Mould) Recast(ctx *formula.Context) {
	w, t, row := m.yard.world, ctx.Table, ctx.Row
	*w.Bulk.At(t, row), *w.Rigid.At(t, row) = m.Bulk, state.Rigid{Motion: m.Motion, Stirred: true}
	if m.Motion != state.Dynamic {
		*w.Velocity.At(t, row), *w.Spin.At(t, row) = geom.Vec3{}, geom.Vec3{}
		// It starts from wherever its keys would have brought it here.
		offset, at, turn := m.Keys.At(w.Time(), geom.Vec3{}), w.Position.At(t, row), w.Orientation.At(t, row)
		*at, *turn = at.Sub(offset.At), offset.Turn.Inverse().Mul(*turn)
		m.Launch(ctx)
	}
}
