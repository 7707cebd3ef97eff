package geom

// Pose is a rotation, and then a move. No change is Pose{Turn: Quat{W: 1}}.
type Pose struct {
	At   Vec3
	Turn Quat
}

// Apply returns where a point of the pose's own frame is.
func (p Pose) Apply(local Vec3) Vec3 { return p.Turn.Rotate(local).Add(p.At) }

// Local undoes Apply.
func (p Pose) Local(point Vec3) Vec3 { return p.Turn.Inverse().Rotate(point.Sub(p.At)) }
