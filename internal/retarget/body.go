package retarget

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A body is a skeleton at rest, with the bones that are a person's if it has them.
type body struct {
	*figure.Figure
	rest []figure.Transform // placed

	person            bool
	hips, chest, head int32 // the head may be -1
	legs, arms        [2]limb
	toes              [2]int32 // or -1
}

// A limb is a thigh, shin and foot, or an upper arm, forearm and hand.
type limb [3]int32

// survey finds hands and feet by name, and all else from those. Other names
// mislead: LeftShoulder is a collarbone in one rig and an upper arm in the next.
func survey(f *figure.Figure) *body {
	b := &body{Figure: f, rest: f.Posed(nil, 0)}
	for i, side := range []string{"left", "right"} {
		b.legs[i], b.arms[i] = b.limb(b.find(side, "foot", "ankle")), b.limb(b.find(side, "hand", "wrist"))
		if b.legs[i][0] < 0 || b.arms[i][0] < 0 {
			return b
		}
		b.toes[i] = b.toesOf(b.legs[i][2])
	}
	b.chest, b.head = b.fork(b.arms[0][0], b.arms[1][0]), b.find("", "head")
	b.hips = b.fork(b.fork(b.legs[0][0], b.legs[1][0]), b.chest)
	b.person = b.hips >= 0 && b.legLength() > 1e-9
	return b
}

// find returns the first bone of a part that hangs from enough others to be no stray marker.
func (b *body) find(side string, parts ...string) int32 {
	for i := range int32(len(b.Bones)) {
		if isPart(b.Bones[i].Name, side, parts...) && b.above(b.above(i)) >= 0 {
			return i
		}
	}
	return -1
}

// above returns the joint that swings a bone, or -1.
func (b *body) above(bone int32) int32 {
	if bone < 0 {
		return -1
	}
	parent := b.Bones[bone].Parent
	for parent >= 0 && (isHelper(b.Bones[parent].Name) || b.rest[parent].At == b.rest[bone].At) {
		parent = b.Bones[parent].Parent
	}
	return parent
}

func (b *body) limb(end int32) limb { return limb{b.above(b.above(end)), b.above(end), end} }

// toesOf returns the first bone on a foot, or -1.
func (b *body) toesOf(foot int32) int32 {
	for i, bone := range b.Bones {
		if bone.Parent == foot && !isHelper(bone.Name) {
			return int32(i)
		}
	}
	return -1
}

// fork returns the last bone that carries both of two, or -1.
func (b *body) fork(i, j int32) int32 {
	for i != j && min(i, j) >= 0 {
		i, j = min(i, j), b.Bones[max(i, j)].Parent
	}
	return min(i, j)
}

// between lists the bones below one and above another, from the top.
func (b *body) between(top, bottom int32) (chain []int32) {
	for bone := b.Bones[bottom].Parent; bone > top; bone = b.Bones[bone].Parent {
		chain = append(chain, bone)
	}
	slices.Reverse(chain)
	return chain
}

func (b *body) span(from, to int32) geom.Vec3 { return b.rest[to].At.Sub(b.rest[from].At) }

func (b *body) legLength() float64 {
	leg := b.legs[0]
	return b.span(leg[0], leg[1]).Len() + b.span(leg[1], leg[2]).Len()
}

// across returns the way to a person's left in a placed pose, and up the way to the shoulders.
func (b *body) across(pose []figure.Transform) geom.Vec3 {
	return pose[b.legs[0][0]].At.Sub(pose[b.legs[1][0]].At)
}

func (b *body) up(pose []figure.Transform) geom.Vec3 {
	shoulders, hips := pose[b.arms[0][0]].At.Add(pose[b.arms[1][0]].At), pose[b.legs[0][0]].At.Add(pose[b.legs[1][0]].At)
	return shoulders.Sub(hips).Unit()
}

var vertical = geom.Vec3{Y: 1}

// upright returns the quarter turns that stand a person at rest along +Y, facing +Z.
func (b *body) upright() geom.Quat {
	stand := geom.Between(nearestAxis(b.up(b.rest)), vertical)
	return heading(nearestAxis(stand.Rotate(b.across(b.rest)).Cross(vertical))).Inverse().Mul(stand)
}

// heading returns the turn about Y that takes +Z toward a direction.
func heading(way geom.Vec3) geom.Quat { return geom.AxisAngle(vertical, geom.Atan2(way.X, way.Z)) }

func nearestAxis(v geom.Vec3) geom.Vec3 {
	switch x, y, z := math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z); {
	case y >= max(x, z):
		return geom.Vec3{Y: math.Copysign(1, v.Y)}
	case z >= x:
		return geom.Vec3{Z: math.Copysign(1, v.Z)}
	}
	return geom.Vec3{X: math.Copysign(1, v.X)}
}
