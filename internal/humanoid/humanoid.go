// Package humanoid makes the built-in character: a person 1.75 m tall, with the
// clips idle, walk and run, and for zombies shamble and charge.
package humanoid

import (
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Figure returns the one built-in character. Its clips loop in place, and its
// left heel strikes as each gait begins.
var Figure = sync.OnceValue(func() *figure.Figure {
	f := &figure.Figure{Bones: skeleton(), Parts: dress(false), Coarse: dress(true)}
	f.Clips = []figure.Clip{record("idle", idleSeconds, 40, idle)}
	for _, g := range gaits {
		f.Clips = append(f.Clips, g.clip())
	}
	f.Height = f.Bounds(f.Posed(nil, 0)).Max.Y
	return f
})

// The bones of the trunk and the left side. Those of the right follow in the same order.
const (
	hips = iota
	spine
	chest
	neck
	head
	upperArm
	forearm
	hand
	thigh
	shin
	foot
	toes

	toRight   = toes + 1 - upperArm
	boneCount = toes + 1 + toRight
)

// joints is where each bone begins, standing with the arms down. None is turned at rest.
var joints = [...]struct {
	name   string
	parent int
	at     geom.Vec3
}{
	hips:     {"hips", -1, xyz(0, 0.96, 0)},
	spine:    {"spine", hips, xyz(0, 1.07, 0)},
	chest:    {"chest", spine, xyz(0, 1.24, 0)},
	neck:     {"neck", chest, xyz(0, 1.46, -0.012)},
	head:     {"head", neck, xyz(0, 1.55, 0)},
	upperArm: {"upper_arm", chest, xyz(0.178, 1.395, -0.008)},
	forearm:  {"forearm", upperArm, xyz(0.212, 1.12, -0.018)},
	hand:     {"hand", forearm, xyz(0.228, 0.88, 0)},
	thigh:    {"thigh", hips, xyz(0.086, 0.92, 0)},
	shin:     {"shin", thigh, xyz(0.086, 0.5, 0.012)},
	foot:     {"foot", shin, xyz(0.086, 0.08, -0.01)},
	toes:     {"toes", foot, xyz(0.086, 0.012, 0.12)},
}

// The back and front edges of the left sole.
var heel, tip = xyz(0.086, 0, -0.066), xyz(0.086, 0, 0.195)

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// A side is 1 for the left and -1 for the right.
type side float64

const left, right side = 1, -1

// bone returns this side's counterpart of a bone of the left.
func (s side) bone(b int) int {
	if s == right && b >= upperArm {
		return b + toRight
	}
	return b
}

// point does the same for a point.
func (s side) point(p geom.Vec3) geom.Vec3 { return p.Mul(xyz(float64(s), 1, 1)) }

func skeleton() []figure.Bone {
	bones := make([]figure.Bone, boneCount)
	for _, s := range []side{left, right} {
		for b, joint := range joints {
			offset, name := joint.at, joint.name
			if joint.parent >= 0 {
				offset = offset.Sub(joints[joint.parent].at)
			}
			if b >= upperArm {
				name = map[side]string{left: "left_", right: "right_"}[s] + name
			}
			bones[s.bone(b)] = figure.Bone{
				Name: name, Parent: int32(s.bone(joint.parent)),
				Rest: figure.Rigid(s.point(offset), geom.Quat{W: 1}), Bind: figure.Shift(s.point(joint.at).Scale(-1)),
			}
		}
	}
	return bones
}
