package touch

import "github.com/jostle/jostle/components/geom"

// resting is the gap within which a contact is shown, as a share of a particle's radius.
const resting = 0.25

// Touches visits each place where a soft thing lay against something as the last
// tick's last substep began, with the normal. There are none just after a Restore.
func (s *System) Touches(visit func(at, normal geom.Vec3)) {
	if s.restores != s.w.Restores {
		return
	}
	m := s.motes
	for _, p := range s.patches {
		for _, probes := range [...][]probe{p.scenery, p.driven, p.loose} {
			for i := range probes {
				s.showProbe(&probes[i], visit)
			}
		}
		for i := range p.watches {
			for _, c := range p.watches[i].contacts[:p.watches[i].count] {
				if c.gap+c.moved(m.Before).Dot(c.normal) > resting*m.Radius[c.slots[0]] {
					continue
				}
				var at geom.Vec3 // half way between the two pieces, whose shares have opposite signs
				for k, slot := range c.slots {
					at = at.Add(m.Start[slot].Scale(float64(max(c.shares[k], -c.shares[k]) / 2)))
				}
				visit(at, c.normal.Wide())
			}
		}
	}
}

func (s *System) showProbe(p *probe, visit func(at, normal geom.Vec3)) {
	shares := p.shares
	if p.corners == 1 {
		shares[0] = 1
	}
	for _, f := range p.fences[:p.count] {
		var at geom.Vec3
		gap := f.gap
		for k, slot := range p.used() {
			at = at.Add(s.motes.Start[slot].Scale(float64(shares[k])))
			gap += float32(shares[k] * s.motes.Before[slot].Sub(p.seen[k]).Dot(f.normal))
		}
		if gap <= resting*p.radius {
			visit(at.Sub(f.normal.Scale(p.radius).Wide()), f.normal.Wide())
		}
	}
}
