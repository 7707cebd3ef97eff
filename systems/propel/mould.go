package propel

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Mould is how to make the bodies of a group. It is their state.Habitat.
type Mould struct {
	Bulk   state.Bulk
	Pose   geom.Pose // of the centre of mass, where its shape is
	Motion state.Motion
	Keys   keys.Track
	Launch func(*formula.Context) // gives a new one its velocity, spin and keys

	yard *yard
}

// AddMould makes a mould ready for use.
func (s *System) AddMould(m Mould) *Mould {
	m.yard = &s.yard
	return &m
}

func (m *Mould) radius() float64 { return m.yard.radii[m.Bulk.Collider] }

// Survey is for state.Habitat, as are the methods that follow.
func (m *Mould) Survey() {
	y, w := m.yard, m.yard.world
	y.system.PoseFixtures()
	y.room.Keep(0)
	y.standing = y.standing[:0]
	for _, g := range w.BodyGroups {
		for _, t := range g.Tables() {
			for row := range w.Rigid.Column(t) {
				y.note(t, row)
			}
		}
	}
}

func (m *Mould) Seats() int { return 0 }

func (m *Mould) Vacant(*state.Shape) int { return 0 }

func (m *Mould) Nearest(p geom.Vec3) (state.Site, bool) { return state.Site{At: p}, true }

// Draw returns a point within a solid; or just above an open shape, or else the
// terrain; or, with neither, in a cloud round its own shape.
func (m *Mould) Draw(key random.Key, in *state.Shape) state.Site {
	w, share := m.yard.world, geom.Vec3{X: key.Unit(), Y: key.With(0).Unit(), Z: key.With(1).Unit()}
	counts := func(s *state.Shape) bool { return s == in || in == nil && s.Terrain && *s.Enabled }
	box := geom.Bound()
	for _, s := range w.Shapes {
		if counts(s) {
			box = box.Union(s.Extent())
		}
	}
	if box.Empty() {
		const spacing = 2.5 // radii
		box = geom.Bound(m.Pose.At).Grow(float64(m.radius() * spacing * geom.Pow(float64(m.yard.room.Len()+1), 1.0/3)))
		return state.Site{At: box.Min.Add(box.Size().Mul(share))}
	}
	at := box.Min.Add(box.Size().Mul(share))
	if in != nil && in.Solid() {
		return state.Site{At: at}
	}
	at.Y = box.Max.Y
	drop := math.Inf(1)
	for _, s := range w.Shapes {
		if counts(s) {
			if distance, hit := s.Ray(at, geom.Vec3{Y: -1}, box.Size().Y); hit {
				drop = min(drop, distance)
			}
		}
	}
	if !geom.Finite(drop) {
		return state.Site{At: at, Part: overNothing}
	}
	// On a slope it must be higher to be clear, and a later draw may be.
	at.Y += float64(m.radius()*geom.Lerp(1.001, 1.5, share.Y)) - drop
	return state.Site{At: at, Chosen: true}
}

// overNothing is the Part of a site that has no ground beneath it.
const overNothing = 1

func (m *Mould) Fits(_ *formula.Context, site state.Site) bool {
	w, radius := m.yard.world, m.radius()
	touches := func(shape *collider.Shape, frame geom.Pose, gone []bool) bool {
		local := frame.Local(site.At)
		distance, _, found := shape.Nearest(local, local, radius, gone)
		return found && distance < radius
	}
	if site.Part == overNothing || m.yard.room.Taken(site.At, radius, 0) {
		return false
	}
	for _, f := range w.Fixtures {
		if (f.Enabled == nil || *f.Enabled) && touches(f.Shape, f.Pose, nil) {
			return false
		}
	}
	// A collider of triangles is hollow, so one that is deep inside touches nothing.
	for _, s := range w.Shapes {
		if s.Obstacle != nil && *s.Enabled && s.Convex && s.Inside(site.At) {
			return false
		}
	}
	for _, e := range m.yard.standing {
		t, row := w.Locate(e)
		if c := w.Colliders[w.Bulk.At(t, row).Collider]; touches(c.Shape, w.Frame(t, row), c.Gone) {
			return false
		}
	}
	return true
}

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
