package character

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// sleeve fits a limb's capsule round the flesh from its bone to another.
func (s *skeleton) sleeve(limb, end int, beyond float64) {
	l := &s.limbs[limb]
	from, along := s.at(l.Bone), s.at(end).Sub(s.at(l.Bone)).Scale(1+beyond)
	var distances []float64
	for bone, flesh := range s.flesh {
		if holds(s.Figure, l.Bone, bone) && !holds(s.Figure, end, bone) {
			for _, p := range flesh {
				distances = append(distances, p.Sub(from).Across(along.Unit()).Len())
			}
		}
	}
	length := along.Len()
	l.Radius = geom.Clamp(quantile(distances, 0.5), 0.1*length, 0.45*length)
	l.Offset, l.Length = geom.Pose{At: from.Add(along.Scale(0.5)), Turn: geom.Between(up, along.Unit())}, length-l.Radius
}

// fill fits a limb's capsule along the longest side of the box that holds most of its flesh.
func (s *skeleton) fill(limb int, size float64) {
	const strays = 0.03
	l := &s.limbs[limb]
	xs, ys, zs := []float64{s.at(l.Bone).X}, []float64{s.at(l.Bone).Y}, []float64{s.at(l.Bone).Z}
	for bone, flesh := range s.flesh {
		if s.owner(bone) == limb && !s.trails(l.Bone, bone) {
			for _, p := range flesh {
				xs, ys, zs = append(xs, p.X), append(ys, p.Y), append(zs, p.Z)
			}
		}
	}
	corner := func(share float64) geom.Vec3 {
		return geom.Vec3{X: quantile(xs, share), Y: quantile(ys, share), Z: quantile(zs, share)}
	}
	box := geom.Box{Min: corner(strays), Max: corner(1 - strays)}
	sides, axis := box.Size(), forward
	longest := max(sides.X, sides.Y, sides.Z)
	if sides.X == longest {
		axis = geom.Vec3{X: 1}
	} else if sides.Y == longest {
		axis = up
	}
	shortest := min(sides.X, sides.Y, sides.Z)
	l.Radius = max(geom.Lerp(shortest, sides.X+sides.Y+sides.Z-longest-shortest, 0.3)/2, 0.04*size)
	l.Offset, l.Length = geom.Pose{At: box.Centre(), Turn: geom.Between(up, axis)}, max(longest-float64(2*l.Radius), 0.1*l.Radius)
}

// trails reports whether a bone is far down a chain, such as a tail, that leads to no limb.
func (s *skeleton) trails(top, bone int) bool {
	leads := func(bone int) bool {
		return bone == top || slices.ContainsFunc(s.limbs, func(l Limb) bool { return holds(s.Figure, bone, l.Bone) })
	}
	return !leads(bone) && !leads(s.parent(bone))
}

// part slims the limbs that overlap at rest and have no joint between them, which would push for ever.
func (s *skeleton) part() {
	const points, slimmest = 8, 0.5
	for i := range s.limbs {
		for j := range i {
			a, b := &s.limbs[i], &s.limbs[j]
			if a.Parent == j {
				continue
			}
			gap := math.Inf(1)
			for k := range (points + 1) * (points + 1) {
				gap = min(gap, a.along(float64(k/(points+1))/points).Sub(b.along(float64(k%(points+1))/points)).Len())
			}
			share := geom.Clamp(0.95*gap/(a.Radius+b.Radius), slimmest, 1)
			a.Radius, b.Radius = float64(a.Radius*share), float64(b.Radius*share)
		}
	}
}

func (l *Limb) along(share float64) geom.Vec3 {
	return l.Offset.Apply(geom.Vec3{Y: float64((float64(share) - 0.5) * l.Length)})
}
