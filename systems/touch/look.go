package touch

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/shape"
)

// look finds a probe's fences, from where it is when a share of its steps is taken.
func (s *System) look(v *worker, p *probe, o *obstacle, steps *[3]f32.Vec, share float32) {
	var corners [3]geom.Vec3
	var longest float32
	for i, slot := range p.used() {
		p.seen[i], longest = s.motes.Before[slot].Plus(steps[i], share), max(longest, square(steps[i]))
		corners[i] = o.local(s.motes.Start[slot].Add(p.seen[i].Wide()))
	}
	p.looked = p.radius + float32(2*f32.Sqrt(longest))
	v.Look(o.Shape, o.Gone, corners[:p.corners], float64(p.radius+p.looked)/o.size, float64(tolerance*p.radius))
	p.count, p.free, p.shares = int32(v.Count), max(float32(min(v.Clear*o.size, math.MaxFloat32))-p.radius, 0), [3]float32{1}
	for i, f := range v.Fences[:v.Count] {
		p.fences[i] = fence{f32.Narrow(o.basis.Apply(f.Normal)), float32(f.Distance*o.size) - p.radius, f.Part}
	}
	if p.corners > 1 {
		w := shape.NearestWeights(v.On, corners[0], corners[1], corners[p.corners-1])
		if p.shares = [3]float32{float32(w.X), float32(w.Y), float32(w.Z)}; p.corners == 2 {
			p.shares[1] += p.shares[2]
		}
	}
}

// drift returns the square of how far any corner is from where it was seen, when a share of its steps is taken.
func (s *System) drift(p *probe, steps *[3]f32.Vec, share float32) (most float32) {
	for i, slot := range p.used() {
		most = f32.Greater(most, square(s.motes.Before[slot].Plus(steps[i], share).Sub(p.seen[i])))
	}
	return most
}

// arrival returns the share of its steps at which a probe may first reach a fence, or more than 1.
func (s *System) arrival(p *probe, steps *[3]f32.Vec) float32 {
	first := float32(2)
	for i, slot := range p.used() {
		off := s.motes.Before[slot].Sub(p.seen[i])
		for j := range p.fences[:p.count] {
			f := &p.fences[j]
			if gap, closing := f.gap+off.Dot(f.normal), -steps[i].Dot(f.normal); gap <= 0 {
				first = 0
			} else if gap < closing {
				first = f32.Lesser(first, gap/closing)
			}
		}
	}
	return first
}

// approach reports whether a probe reaches a fence with its steps, and makes sure that the fences are
// those of the place where it does. A plane that was found from far off would catch what only passes by.
func (s *System) approach(v *worker, p *probe, o *obstacle, steps *[3]f32.Vec) bool {
	const looks = 4
	near := slide * slide * p.radius * p.radius
	if far := s.drift(p, steps, 1); p.looked == never || far > p.free*p.free && (far > p.looked*p.looked || s.drift(p, steps, 0) > near) {
		s.look(v, p, o, steps, 0)
	}
	for range looks {
		share := s.arrival(p, steps)
		if share > 1 {
			return false
		}
		if s.drift(p, steps, share) <= near {
			break
		}
		s.look(v, p, o, steps, share)
	}
	return true
}
