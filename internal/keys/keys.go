// Package keys animates an offset from a starting pose.
package keys

import (
	"slices"
	"sort"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// Key is the offset at one time.
type Key struct {
	doc.Origin
	Time  doc.Seconds `key:"time,required" help:"When it has this offset."`
	Move  geom.Vec3   `key:"move" min:"-1e6" max:"1e6" unit:"m" otherwise:"[0, 0, 0]" help:"From where it starts."`
	Turn  geom.Vec3   `key:"turn" min:"-1e9" max:"1e9" unit:"degrees" otherwise:"[0, 0, 0]" help:"About its centre: about X, then Y, then Z."`
	Scale float64     `key:"scale" default:"1" min:"1e-6" max:"1e6" help:"About its centre. A body cannot be scaled."`
}

// Motion gives the offset at a time, for a thing with a centre.
type Motion interface {
	At(seconds float64, centre geom.Vec3) Offset
}

// Track is keys in order of time. It is linear between them, and held outside them.
type Track []Key

// Check reports keys that are out of order. Those of a rigid thing may not scale it.
func (t Track) Check(report *diag.Report, rigid bool) {
	for i, key := range t {
		unread := key.Time == 0 && report.Failed() // a time that was refused is left at 0
		if i > 0 && key.Time <= t[i-1].Time && !unread {
			report.Errorf(key.At("time").Pos, "each key's time must be later than the last one's")
		}
		if rigid && key.Scale != 1 {
			report.Errorf(key.At("scale").Pos, "chunks are rigid, so keys cannot scale a fractured body; they can scale a whole one")
		}
	}
}

// Scales reports whether any key does.
func (t Track) Scales() bool {
	return slices.ContainsFunc(t, func(key Key) bool { return key.Scale != 1 })
}

// Offset is a scaling about the origin, and then a pose.
type Offset struct {
	geom.Pose
	Scale float64
}

// None is the offset that changes nothing.
func None() Offset { return Offset{geom.Pose{Turn: geom.Quat{W: 1}}, 1} }

// At returns the offset at a time, for a thing with a centre. The angles are
// what is mixed, so two keys can make any number of turns.
func (t Track) At(seconds float64, centre geom.Vec3) Offset {
	if len(t) == 0 {
		return None()
	}
	next := sort.Search(len(t), func(i int) bool { return float64(t[i].Time) > seconds })
	a, b, share := &t[max(next-1, 0)], &t[min(next, len(t)-1)], 0.0
	if a != b {
		share = (seconds - float64(a.Time)) / float64(b.Time-a.Time)
	}
	turn, scale := geom.Euler(a.Turn.Lerp(b.Turn, share).Scale(geom.Degree)), geom.Lerp(a.Scale, b.Scale, share)
	return Offset{geom.Pose{At: centre.Sub(turn.Rotate(centre.Scale(scale))).Add(a.Move.Lerp(b.Move, share)), Turn: turn}, scale}
}

// Apply returns where the offset takes a point.
func (o Offset) Apply(p geom.Vec3) geom.Vec3 { return o.Pose.Apply(p.Scale(o.Scale)) }

// Local undoes Apply.
func (o Offset) Local(p geom.Vec3) geom.Vec3 { return o.Pose.Local(p).Scale(1 / o.Scale) }

// Moved returns a pose after the offset, which leaves out the scaling of what it holds.
func (o Offset) Moved(p geom.Pose) geom.Pose {
	return geom.Pose{At: o.Apply(p.At), Turn: o.Turn.Mul(p.Turn)}
}

// Pace returns the velocity and spin that take one pose to another in a time.
func Pace(from, to geom.Pose, seconds float64) (velocity, spin geom.Vec3) {
	q := to.Turn.Mul(from.Turn.Inverse())
	axis := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	if q.W < 0 {
		axis, q.W = axis.Scale(-1), -q.W // the short way round
	}
	if from.Turn != to.Turn {
		spin = axis.Unit().Scale(2 * geom.Atan2(axis.Len(), q.W) / seconds)
	}
	return to.At.Sub(from.At).Scale(1 / seconds), spin
}
