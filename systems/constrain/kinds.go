package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/systems/constrain/internal/kernel"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// form is the shape of an element, apart from where it is and how it is turned. Each kind uses what it needs of it.
type form [3]geom.Vec3

// kind is a sort of element.
type kind struct {
	kernel.Kind
	perBlock int  // lanes
	angular  bool // its strain is in radians

	// measure returns the form of some corners. A tetrahedron's is seen from its rotation.
	measure func(p [4]geom.Vec3, turn geom.Quat) form
	// strain returns how far a form is from rest, as the kernel has it.
	strain func(now, rest form) float64
	// pack returns the rest rows of a form.
	pack func(rest form) model.Rests
}

// A span's form is its length.
var spans = kind{
	Kind: kernel.Spans, perBlock: 1024,
	measure: func(p [4]geom.Vec3, _ geom.Quat) form { return form{{X: p[1].Sub(p[0]).Len()}} },
	strain:  func(now, rest form) float64 { return now[0].X - rest[0].X },
	pack:    func(rest form) model.Rests { return model.Rests{rest[0].X} },
}

// A hinge's is its angle from flat.
var hinges = kind{
	Kind: kernel.Hinges, perBlock: 1024, angular: true,
	measure: func(p [4]geom.Vec3, _ geom.Quat) form {
		axis, a, b := p[1].Sub(p[0]), p[2].Sub(p[0]), p[3].Sub(p[0])
		normal := axis.Cross(a)
		return form{{X: geom.Atan2(float64(normal.Dot(b)*axis.Len()), normal.Dot(b.Cross(axis)))}}
	},
	strain: func(now, rest form) float64 {
		angle := now[0].X - rest[0].X
		return angle - float64(2*math.Pi*math.Round(angle/(2*math.Pi)))
	},
	pack: func(rest form) model.Rests {
		sin, cos := geom.SinCos(rest[0].X)
		return model.Rests{cos, sin}
	},
}

// A triangle's is its two edges laid in a plane, the first along X.
var triangles = kind{
	Kind: kernel.Triangles, perBlock: 1024,
	measure: func(p [4]geom.Vec3, _ geom.Quat) form {
		first, second := p[1].Sub(p[0]), p[2].Sub(p[0])
		return form{{X: first.Len()}, {X: second.Dot(first.Unit()), Y: second.Across(first.Unit()).Len()}}
	},
	strain: func(now, rest form) float64 {
		xx, xy, yy := invertFlat(rest)
		f := geom.Vec3{X: now[0].X * xx, Y: float64(now[0].X*xy) + float64(now[1].X*yy), Z: now[1].Y * yy}
		return math.Sqrt(max(0, f.Dot(f)+2-float64(2*geom.Vec3{X: float64(f.X) + float64(f.Z), Y: f.Y}.Len())))
	},
	pack: func(rest form) model.Rests {
		xx, xy, yy := invertFlat(rest)
		b, c := geom.Vec3{X: xx, Y: xy}, geom.Vec3{Y: yy}
		return model.Rests{xx, xy, yy, leastEase(b.Add(c)), leastEase(b), leastEase(c)}
	},
}

// leastEase returns a corner's, given the gradient of its share of the element. Their sum is about the ease of the easiest strain.
func leastEase(gradient geom.Vec3) float64 { return 0.6 * gradient.Dot(gradient) }

// smallest is the least width that a rest shape is taken to have, in metres.
const smallest = 1e-6

func invertFlat(rest form) (xx, xy, yy float64) {
	xx, yy = 1/max(rest[0].X, smallest), 1/max(rest[1].Y, smallest)
	return xx, float64(-rest[1].X * xx * yy), yy
}

// A tetrahedron's is its three edges from corner 0.
var tets = kind{
	Kind: kernel.Tets, perBlock: 1536,
	measure: func(p [4]geom.Vec3, turn geom.Quat) form {
		back := turn.Inverse()
		return form{back.Rotate(p[1].Sub(p[0])), back.Rotate(p[2].Sub(p[0])), back.Rotate(p[3].Sub(p[0]))}
	},
	strain: func(now, rest form) float64 {
		inverse, _ := rest.invert()
		off := form{now[0].Sub(rest[0]), now[1].Sub(rest[1]), now[2].Sub(rest[2])}
		square := 0.0
		for _, by := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			column := off[0].Scale(inverse[0].Dot(by)).Add(off[1].Scale(inverse[1].Dot(by))).Add(off[2].Scale(inverse[2].Dot(by)))
			square += column.Dot(column)
		}
		return math.Sqrt(square)
	},
	pack: func(rest form) model.Rests {
		r, perVolume := rest.invert()
		return model.Rests{
			r[0].X, r[0].Y, r[0].Z, r[1].X, r[1].Y, r[1].Z, r[2].X, r[2].Y, r[2].Z, perVolume,
			model.Stiffening + 1: leastEase(r[0].Add(r[1]).Add(r[2])), leastEase(r[0]), leastEase(r[1]), leastEase(r[2]),
		}
	},
}

func (f form) determinant() float64 { return f[0].Cross(f[1]).Dot(f[2]) }

// invert returns the rows of the inverse of the matrix whose columns it is, and 1 over its determinant.
// One that is flat has no inverse, and gets zeros.
func (f form) invert() (rows form, perVolume float64) {
	if volume := f.determinant(); math.Abs(volume) > smallest*smallest*smallest {
		perVolume = 1 / volume
	}
	return form{f[1].Cross(f[2]).Scale(perVolume), f[2].Cross(f[0]).Scale(perVolume), f[0].Cross(f[1]).Scale(perVolume)}, perVolume
}

// A curl is the bend and twist of a segment: the rotation between the frames at its ends. Only rods have them.
var curls = kind{
	Kind: kernel.Kind{Layout: kernel.Spans.Layout}, angular: true,
	measure: func(_ [4]geom.Vec3, turn geom.Quat) form { return form{logarithm(turn)} },
	strain:  func(now, rest form) float64 { return now[0].Sub(rest[0]).Len() },
}

// logarithm returns a rotation's axis times its angle, the short way round.
func logarithm(q geom.Quat) geom.Vec3 {
	axis := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	sin, cos := axis.Len(), math.Abs(q.W)
	if q.W < 0 {
		axis = axis.Scale(-1)
	}
	if sin < 0.05 {
		return axis.Scale(6 / (2 + cos)) // within 4e-8 of the angle over the sine of its half
	}
	return axis.Scale(2 * geom.Atan2(sin, cos) / sin)
}

// spun returns a rotation after a small further one, which is an axis times an angle.
func spun(q geom.Quat, by geom.Vec3) geom.Quat {
	return geom.Quat{X: by.X, Y: by.Y, Z: by.Z, W: 2}.Mul(q).Unit()
}
