package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// pose places a centred form in the world. Its axes are a matrix, which is
// quicker to apply than a quaternion.
type pose struct{ x, y, z, at geom.Vec3 }

func newPose(turn geom.Quat, at geom.Vec3) pose {
	return pose{turn.Rotate(geom.Vec3{X: 1}), turn.Rotate(geom.Vec3{Y: 1}), turn.Rotate(geom.Vec3{Z: 1}), at}
}

func (f *pose) localDirection(d geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: d.Dot(f.x), Y: d.Dot(f.y), Z: d.Dot(f.z)}
}

func (f *pose) local(p geom.Vec3) geom.Vec3 { return f.localDirection(p.Sub(f.at)) }

func (f *pose) world(p geom.Vec3) geom.Vec3 {
	return f.x.Scale(p.X).Add(f.y.Scale(p.Y)).Add(f.z.Scale(p.Z)).Add(f.at)
}

// span is the stretch of a line that lies inside a convex form, as distances along it.
type span struct{ enter, leave float64 }

var (
	wholeLine = span{math.Inf(-1), math.Inf(1)}
	noSpan    = span{math.Inf(1), math.Inf(-1)}
)

// slabSpan returns where from + t·direction is within half of 0, on one axis.
func slabSpan(from, direction, half float64) span {
	if direction == 0 {
		if math.Abs(from) <= half {
			return wholeLine
		}
		return noSpan
	}
	half = math.Copysign(half, direction)
	return span{(-half - from) / direction, (half - from) / direction}
}

// ballSpan returns where from + t·direction is within r of the origin. It works from
// the nearest approach, which stays accurate far away (Haines et al. 2019).
func ballSpan(from, direction geom.Vec3, r float64) span {
	speedSquared, nearest := direction.Dot(direction), 0.0
	if speedSquared > 0 {
		nearest = -from.Dot(direction) / speedSquared
	}
	approach := from.Add(direction.Scale(nearest))
	room := float64(r*r) - approach.Dot(approach)
	switch {
	case room < 0:
		return noSpan
	case speedSquared == 0:
		return wholeLine
	}
	half := math.Sqrt(room / speedSquared)
	return span{nearest - half, nearest + half}
}

func (s span) within(t span) span { return span{max(s.enter, t.enter), min(s.leave, t.leave)} }

// firstHit returns the first end of the span that a ray of the given length reaches.
func (s span) firstHit(length float64) (distance float64, hit bool) {
	if distance = s.enter; distance < 0 {
		distance = s.leave
	}
	if s.enter <= s.leave && distance >= 0 && distance <= length && geom.Finite(distance) {
		return distance, true
	}
	return 0, false
}

func abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

func boxAbout(centre, reach geom.Vec3) geom.Box {
	return geom.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}
}
