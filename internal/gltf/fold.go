package gltf

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A fold is what is taken out of a node to leave a bone that neither scales nor
// mirrors: the node's matrix is the bone's, times stretch. That is exact at rest.
// It is exact in every pose unless a node turns under one that is scaled unevenly,
// which would shear it.
type fold struct {
	stretch figure.Matrix
	signs   geom.Vec3 // -1 for each axis that is mirrored
	own     geom.Vec3 // the node's own part of the scale
}

var ones = geom.Vec3{X: 1, Y: 1, Z: 1}

var unfolded = fold{identity, ones, ones}

// child returns the fold of a node under this one, and its bone at rest.
func (above *fold) child(local figure.Transform) (fold, figure.Transform) {
	// A node that a scale of 0 hides keeps that scale, for a clip to undo.
	own := each(local.Scale, func(s float64) float64 {
		if math.Abs(s) < 1/farthest {
			return 1
		}
		return s
	})
	rest := figure.Rigid(above.stretch.Direct(local.At), above.turn(local.Turn))
	rest.Scale = geom.Vec3{X: local.Scale.X / own.X, Y: local.Scale.Y / own.Y, Z: local.Scale.Z / own.Z}

	inner, undo := figure.Transform{Pose: geom.Pose{Turn: local.Turn}, Scale: own}, figure.Rigid(geom.Vec3{}, rest.Turn.Inverse())
	stretch, back := inner.Matrix(), undo.Matrix()
	stretch = above.stretch.Mul(&stretch)
	signs := above.signs.Mul(each(own, func(s float64) float64 { return math.Copysign(1, s) }))
	return fold{back.Mul(&stretch), signs, own}, rest
}

func each(v geom.Vec3, do func(float64) float64) geom.Vec3 {
	return geom.Vec3{X: do(v.X), Y: do(v.Y), Z: do(v.Z)}
}

// turn returns a child's rotation as it is seen in the mirrors.
func (above *fold) turn(q geom.Quat) geom.Quat {
	s := above.signs
	axis := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}.Mul(s).Scale(s.X * s.Y * s.Z)
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}
}

// refit turns a node's keys into its bone's. Each change is linear, and so serves for slopes too.
func refit(t *figure.Track, above, own *fold) {
	for value := range slices.Chunk(t.Values, t.Property.Width()) {
		v := vec(value)
		switch t.Property {
		case figure.Move:
			v = above.stretch.Direct(v)
		case figure.Scale:
			v = geom.Vec3{X: v.X / own.own.X, Y: v.Y / own.own.Y, Z: v.Z / own.own.Z}
		default:
			q := above.turn(geom.Quat{X: v.X, Y: v.Y, Z: v.Z})
			v = geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
		}
		value[0], value[1], value[2] = float32(v.X), float32(v.Y), float32(v.Z)
	}
}
