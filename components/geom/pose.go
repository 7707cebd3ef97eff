package geom

import "math"

// Pose is a rotation, and then a move. No change is Pose{Turn: Quat{W: 1}}.
type Pose struct {
	At   Vec3
	Turn Quat
}

// Apply returns where a point of the pose's own frame is.
func (p Pose) Apply(local Vec3) Vec3 { return p.Turn.Rotate(local).Add(p.At) }

// Local undoes Apply.
func (p Pose) Local(point Vec3) Vec3 { return p.Turn.Inverse().Rotate(point.Sub(p.At)) }

// Bound returns a box round where the pose takes a box.
func (p Pose) Bound(local Box) Box {
	half, centre := local.Size().Scale(0.5), p.Apply(local.Centre())
	var reach Vec3
	for _, axis := range [...]Vec3{{X: half.X}, {Y: half.Y}, {Z: half.Z}} {
		v := p.Turn.Rotate(axis)
		reach = reach.Add(Vec3{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)})
	}
	return Box{centre.Sub(reach), centre.Add(reach)}
}
