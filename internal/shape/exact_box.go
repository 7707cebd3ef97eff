package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// AsBox makes the queries and Bounds those of a true box. Call it before sharing the shape.
func (s *Shape) AsBox(size geom.Vec3, turn geom.Quat, at geom.Vec3) {
	b := &box{newPose(turn, at), abs(size).Scale(0.5)}
	reach := abs(b.x).Scale(b.half.X).Add(abs(b.y).Scale(b.half.Y)).Add(abs(b.z).Scale(b.half.Z))
	s.form, s.Bounds = b, boxAbout(at, reach)
}

type box struct {
	pose
	half geom.Vec3
}

func (b *box) solid() bool { return true }

func (b *box) contains(p geom.Vec3) bool {
	out := abs(b.local(p)).Sub(b.half)
	return out.X <= Touch && out.Y <= Touch && out.Z <= Touch
}

func (b *box) closest(p geom.Vec3) geom.Vec3 {
	p = b.local(p)
	// The axis with least depth goes to its face, from inside or out.
	switch depth := b.half.Sub(abs(p)); {
	case depth.X <= depth.Y && depth.X <= depth.Z:
		p.X = math.Copysign(b.half.X, p.X)
	case depth.Z <= depth.Y:
		p.Z = math.Copysign(b.half.Z, p.Z)
	default:
		p.Y = math.Copysign(b.half.Y, p.Y)
	}
	p.X = geom.Clamp(p.X, -b.half.X, b.half.X)
	p.Y = geom.Clamp(p.Y, -b.half.Y, b.half.Y)
	p.Z = geom.Clamp(p.Z, -b.half.Z, b.half.Z)
	return b.world(p)
}

func (b *box) ray(from, direction geom.Vec3, length float64) (float64, bool) {
	p, d := b.local(from), b.localDirection(direction)
	return slabSpan(p.X, d.X, b.half.X).
		within(slabSpan(p.Y, d.Y, b.half.Y)).
		within(slabSpan(p.Z, d.Z, b.half.Z)).firstHit(length)
}
