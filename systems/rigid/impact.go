package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// Closing speeds, in m/s.
const (
	gentlest = 0.05 // that is a blow
	bouncing = 0.5  // that bounces; a slower one would chatter for ever
)

func (s *System) restitution(c *contact) float64 {
	return max(s.w.Solids[c.a].Restitution, s.w.Solids[c.b].Restitution)
}

// arrival returns how fast a point was closing by the time that it had crossed its gap.
func (s *System) arrival(c *contact, normal geom.Vec3, closing, gap float32) float32 {
	gaining := s.w.Solids[c.a].Acceleration.Sub(s.w.Solids[c.b].Acceleration).Dot(normal)
	return float32(math.Sqrt(max(0, float64(closing*closing)+float64(2*gaining*float64(f32.Greater(gap, 0))))))
}

// bounce sends each point that was stopped back at a share of the speed that it came with.
func (s *System) bounce() {
	for number := range s.seats {
		for i, seat := range s.seats[number] {
			if seat >= 0 && s.contacts[seat].struck && s.restitution(&s.contacts[seat]) > 0 {
				s.bounceLane(&s.batches[number], i, &s.contacts[seat])
			}
		}
	}
}

func (s *System) bounceLane(batch *model.Batch, i int, c *contact) {
	const sweeps = 8 // so that a box which lands flat leaves flat
	var bodies couple
	var added [4]float32
	bodies.load(batch, i, s.motions)
	normal, restitution := lane(&batch.Normal, i), float32(s.restitution(c))
	for range sweeps {
		for j := range c.points {
			if p := &batch.Points[j]; c.blows[j] > 0 && c.closing[j] > bouncing {
				lack := float32(restitution*c.closing[j]) - bodies.speed(normal, &p.Row)
				impulse := f32.Greater(added[j]+float32(p.Mass[i]*lack), 0)
				bodies.push(normal, &p.Row, impulse-added[j])
				added[j] = impulse
			}
		}
	}
	bodies.store(batch, s.motions)
	for j := range added {
		c.blows[j] += added[j]
	}
}

func (s *System) clearImpacts() {
	w := s.w
	w.Hits = w.Hits[:0]
	if len(w.BodyGroups) == 0 {
		return
	}
	for _, g := range w.BodyGroups {
		for _, t := range g.Tables() {
			if t.Has(w.Rigid.ID()) {
				clear(w.Impact.Column(t))
			}
		}
	}
	for _, g := range w.Agents.Groups {
		for _, t := range g.Tables() {
			clear(w.Impact.Column(t))
		}
	}
}

// reportImpacts tells each body and agent how hard it was hit. A pair's blow is the
// impulse that it took, but no more than stopping it needed, which leaves out weight.
func (s *System) reportImpacts() {
	for start, end := 0, 0; start < len(s.contacts); start = end {
		var taken, closing float32
		first := &s.contacts[start]
		for end = start; end < len(s.contacts) && s.contacts[end].pair == first.pair; end++ {
			for c, j := &s.contacts[end], 0; c.struck && j < len(c.blows); j++ {
				if c.blows[j] > 0 && c.closing[j] > gentlest {
					taken, closing = taken+c.blows[j], max(closing, c.closing[j])
				}
			}
		}
		if taken > 0 {
			blow := s.blow(first, float64(taken), float64(closing)*(1+s.restitution(first)))
			s.note(blow, s.contacts[start:end])
			s.report(first.a, blow, blow/float64(taken), s.contacts[start:end])
			s.report(first.b, blow, blow/float64(taken), s.contacts[start:end])
		}
	}
}

// blow returns how much of an impulse went to change a pair's speed. A light body
// that is pinched stops a heavy one as its backing would, but not if it is swept aside.
func (s *System) blow(c *contact, taken, speed float64) float64 {
	blow := min(taken, speed/(s.truePerMass(c.a)+s.truePerMass(c.b)))
	if len(s.loans) == 0 {
		return blow
	}
	for _, pair := range [...][2]int32{{c.a, c.b}, {c.b, c.a}} {
		if l := &s.loans[pair[0]]; l.mass > 0 && l.lender == pair[1] {
			blow = max(blow, min(taken-l.repaid, speed/(s.truePerMass(l.lender)+s.truePerMass(l.backing.on))))
		}
	}
	return blow
}

// note tells the host of a pair's blow, at the middle of the points that took it.
func (s *System) note(impulse float64, contacts []contact) {
	var at, normal geom.Vec3
	w, sum := s.w, 0.0
	a, b := &w.Solids[contacts[0].a], &w.Solids[contacts[0].b]
	for i := range contacts {
		c, m := &contacts[i], &(*w.Manifolds)[contacts[i].manifold]
		for j, p := range m.Used() {
			if taken := float64(c.blows[j]); c.struck && taken > 0 && c.closing[j] > gentlest {
				arm, flight := b.Pose.Turn.Rotate(p.At.Wide()), geom.Clamp(float64(p.Gap/c.closing[j]), 0, w.Dt)
				at = at.Add(arm.Add(b.VelocityAt(arm).Scale(flight)).Scale(taken))
				normal, sum = normal.Add(m.Normal.Wide().Scale(taken)), sum+taken
			}
		}
	}
	at, normal = b.Pose.At.Add(at.Scale(1/sum)), a.Pose.Turn.Rotate(normal.Unit())
	w.Blows = append(w.Blows, state.Blow{A: w.Party(a), B: w.Party(b), At: at, Normal: normal, Impulse: impulse})
}

// report gives a solid its blow, and the parts of a compound their shares of it.
func (s *System) report(number int32, blow, share float64, contacts []contact) {
	w := s.w
	solid := &w.Solids[number]
	if impact := w.Impact.At(solid.Table, solid.Row); impact != nil {
		*impact = max(*impact, blow)
	}
	if solid.Rigid == nil || !solid.Shape.IsCompound() {
		return
	}
	first := len(w.Hits)
	for i := range contacts {
		c := &contacts[i]
		for j, p := range (*w.Manifolds)[c.manifold].Used() {
			if c.blows[j] <= 0 || c.closing[j] <= gentlest {
				continue
			}
			part, hit := p.PartB, first
			if c.a == number {
				part = p.PartA
			}
			for hit < len(w.Hits) && w.Hits[hit].Part != part {
				hit++
			}
			if hit == len(w.Hits) {
				w.Hits = append(w.Hits, state.Hit{Body: solid.Entity, Part: part})
			}
			w.Hits[hit].Impulse += float64(float64(c.blows[j]) * share)
		}
	}
}
