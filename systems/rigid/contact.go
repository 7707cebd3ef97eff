package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/prefetch"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

func put(to *model.Vec, i int, v geom.Vec3) {
	to.X[i&7], to.Y[i&7], to.Z[i&7] = float32(v.X), float32(v.Y), float32(v.Z)
}

func get(from *model.Vec, i int) geom.Vec3 {
	return geom.Vec3{X: float64(from.X[i&7]), Y: float64(from.Y[i&7]), Z: float64(from.Z[i&7])}
}

// fill makes a batch from its contacts.
func (s *System) fill(number int) {
	s.fetchAfter(number)
	batch := &s.batches[number]
	*batch = model.Batch{}
	for i, seat := range s.seats[number] {
		if seat >= 0 {
			s.fillLane(batch, i, &s.contacts[seat])
		}
	}
}

// fetchAfter asks the cache for the manifolds of the next batch, and the contacts of the one after. Colouring has scattered them.
func (s *System) fetchAfter(number int) {
	if number+2 >= len(s.seats) {
		return
	}
	for lane := range model.Width {
		if seat := s.seats[number+1][lane]; seat >= 0 {
			prefetch.One(&(*s.w.Manifolds)[s.contacts[seat].manifold])
		}
		if seat := s.seats[number+2][lane]; seat >= 0 {
			prefetch.One(&s.contacts[seat])
		}
	}
}

func (s *System) fillLane(batch *model.Batch, i int, c *contact) {
	w := s.w
	m := &(*w.Manifolds)[c.manifold]
	solidA, solidB, a, b := &w.Solids[c.a], &w.Solids[c.b], &s.bodies[c.a], &s.bodies[c.b]
	normal, offset := a.basis.Apply(m.Normal.Wide()), solidB.Pose.At.Sub(solidA.Pose.At)
	batch.A[i], batch.B[i], batch.Count = c.motionA, c.b, max(batch.Count, int64(m.Count))
	batch.Friction[i] = float32(math.Sqrt(solidA.Friction * solidB.Friction))
	put(&batch.Normal, i, normal)
	if holds(m) {
		batch.Loaded = 1
	}

	// Friction acts at the middle of the points that touch, or will first.
	const bearing = 2e-3 // m of gap at which a point counts half
	least := m.Points[0].Gap
	for _, p := range m.Used() {
		least = f32.Lesser(p.Gap, least)
	}
	least = f32.Greater(least, 0)
	var arms [4]geom.Vec3
	var centre geom.Vec3
	var weights float64
	approach := solidA.Velocity.Sub(solidB.Velocity).Dot(normal)
	if c.motionA != c.a {
		approach = velocity(&s.motions[c.motionA]).Sub(solidB.Velocity).Dot(normal)
	}
	for j := range m.Used() {
		p, point := &m.Points[j], &batch.Points[j]
		arms[j] = b.basis.Apply(p.At.Wide())
		armA, armB := arms[j].Add(offset).Cross(normal), arms[j].Cross(normal)
		turnA, turnB := fillRow(&point.Row, i, a, b, armA, armB)
		point.Mass[i] = float32(1 / (a.perMass + b.perMass + armA.Dot(turnA) + armB.Dot(turnB)))
		point.Gap[i], point.Impulse[i] = p.Gap, p.Impulse
		c.closing[j] = float32(approach + solidA.Spin.Dot(armA) - solidB.Spin.Dot(armB))

		above := float64(f32.Greater(p.Gap-least, 0)) / bearing
		weight := 1 / (1 + float64(above*above))
		centre, weights = centre.Add(arms[j].Scale(weight)), weights+weight
	}
	centre = centre.Scale(1 / weights)
	if m.Count > 1 {
		for j := range m.Used() {
			batch.Points[j].Lever[i] = float32(arms[j].Sub(centre).Len())
		}
	}
	fillFriction(batch, i, m, a, b, normal, centre.Add(offset).Sub(normal.Scale(float64(least))), centre)
}

// holds reports whether a manifold starts with any impulse.
func holds(m *state.Manifold) bool {
	p := &m.Points
	return p[0].Impulse+p[1].Impulse+p[2].Impulse+p[3].Impulse != 0 || m.Friction != f32.Vec{} || m.Twist != 0
}

func fillRow(row *model.Row, i int, a, b *body, armA, armB geom.Vec3) (turnA, turnB geom.Vec3) {
	turnA, turnB = apply(&a.perInertia, armA), apply(&b.perInertia, armB)
	put(&row.ArmA, i, armA)
	put(&row.ArmB, i, armB)
	put(&row.TurnA, i, turnA)
	put(&row.TurnB, i, turnB)
	return turnA, turnB
}

// fillFriction sets up sliding and twisting, at a point that is so far from each body's centre.
func fillFriction(batch *model.Batch, i int, m *state.Manifold, a, b *body, normal, fromA, fromB geom.Vec3) {
	along := normal.Perp()
	across, held := normal.Cross(along), a.basis.Apply(m.Friction.Wide())
	put(&batch.Tangents[0], i, along)
	put(&batch.Tangents[1], i, across)
	batch.Slides[0].Impulse[i], batch.Slides[1].Impulse[i] = float32(held.Dot(along)), float32(held.Dot(across))

	alongA, alongB, acrossA, acrossB := fromA.Cross(along), fromB.Cross(along), fromA.Cross(across), fromB.Cross(across)
	turnA, turnB := fillRow(&batch.Slides[0], i, a, b, alongA, alongB)
	first, mixed := alongA.Dot(turnA)+alongB.Dot(turnB), acrossA.Dot(turnA)+acrossB.Dot(turnB)
	turnA, turnB = fillRow(&batch.Slides[1], i, a, b, acrossA, acrossB)
	second := acrossA.Dot(turnA) + acrossB.Dot(turnB)
	// The greater eigenvalue is the way in which it slides most easily, so no impulse overshoots.
	mean, half := float64((first+second)/2), float64((first-second)/2)
	batch.SlideMass[i] = float32(1 / (a.perMass + b.perMass + mean + math.Sqrt(float64(half*half)+float64(mixed*mixed))))

	if m.Count == 1 {
		return
	}
	turnA, turnB = apply(&a.perInertia, normal), apply(&b.perInertia, normal)
	if ease := normal.Dot(turnA.Add(turnB)); ease > 0 {
		put(&batch.TwistA, i, turnA)
		put(&batch.TwistB, i, turnB)
		batch.TwistMass[i], batch.TwistImpulse[i] = float32(1/ease), m.Twist
	}
}

// keep saves a batch's impulses, for the next tick to start from.
func (s *System) keep(number int) {
	s.fetchAfter(number)
	batch := &s.batches[number]
	for i, seat := range s.seats[number] {
		if seat < 0 {
			return
		}
		c := &s.contacts[seat]
		m := &(*s.w.Manifolds)[c.manifold]
		for j := range m.Used() {
			m.Points[j].Impulse, c.blows[j] = batch.Points[j].Impulse[i], batch.Points[j].Total[i]
			if c.blows[j] > 0 && c.closing[j] > gentlest {
				c.struck, c.closing[j] = true, s.arrival(c, get(&batch.Normal, i), c.closing[j], m.Points[j].Gap)
			}
		}
		along, across := get(&batch.Tangents[0], i), get(&batch.Tangents[1], i)
		held := along.Scale(float64(batch.Slides[0].Impulse[i])).Add(across.Scale(float64(batch.Slides[1].Impulse[i])))
		m.Friction, m.Twist = f32.Narrow(s.bodies[c.a].basis.Undo(held)), batch.TwistImpulse[i]
	}
}
