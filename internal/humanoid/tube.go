package humanoid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A tube is skin stretched over rings, which run upward, and closed at both ends.
type tube struct {
	dye           figure.Dye
	sides, coarse int     // corners of a ring at each level of detail; with none, it is left out
	paired        bool    // it is on the left, and has a twin
	lying         bool    // the rings run forward, and their depth is a height
	square        float64 // from 0 for an ellipse toward 1 for a rectangle
	rings         []ring
}

type ring struct {
	at         geom.Vec3
	wide, deep float64 // radii
	slant      float64 // how much higher its front is than its middle
	follows    figure.Influence
	key        bool // the coarse level keeps it
}

var on = figure.Follow

// between returns the influence of one bone, and of another by a share up to a half.
func between(most, other int, share float32) figure.Influence {
	return figure.Influence{Bones: [4]uint16{uint16(most), uint16(other)}, Weights: [4]float32{1 - share, share}}
}

// corner returns a point of a ring, at an angle from its front.
func (t *tube) corner(r *ring, angle, swell float64) geom.Vec3 {
	sin, cos := geom.SinCos(angle)
	swell = float64(swell * geom.Lerp(1, 1/max(math.Abs(sin), math.Abs(cos)), t.square))
	offset := xyz(sin, cos, cos).Mul(xyz(r.wide, r.slant, r.deep)).Mul(xyz(swell, 1, swell))
	if t.lying {
		offset = xyz(offset.X, -offset.Z, offset.Y)
	}
	p := r.at.Add(offset)
	p.Y = max(p.Y, 0) // which makes the soles flat
	return p
}

// addTo appends one side's tube to a part.
func (t tube) addTo(p *figure.Part, s side, coarse bool) {
	swell := 1.0
	if coarse {
		t.rings = slices.DeleteFunc(slices.Clone(t.rings), func(r ring) bool { return !r.key })
		// A polygon is, on average, as broad as the circle of the same perimeter.
		half := math.Pi / float64(t.coarse)
		t.sides, t.square, swell = t.coarse, 0, float64(1.08*half/geom.Sin(half))
	}
	first, n := int32(len(p.Vertices)), int32(t.sides)
	for _, r := range t.rings {
		for k, b := range r.follows.Bones {
			r.follows.Bones[k] = uint16(s.bone(int(b)))
		}
		for k := range n {
			p.Vertices = append(p.Vertices, s.point(t.corner(&r, float64(2*k+1)*math.Pi/float64(n), swell)))
			p.Influences = append(p.Influences, r.follows)
		}
	}
	face := func(a, b, c int32) {
		if s == right {
			b, c = c, b
		}
		p.Triangles = append(p.Triangles, [3]int32{first + a, first + b, first + c})
	}
	top := int32(len(t.rings)-1) * n
	for at := range top {
		next := at - at%n + (at+1)%n
		face(at, next, next+n)
		face(at, next+n, at+n)
	}
	for k := int32(1); k < n-1; k++ {
		face(0, k+1, k)
		face(top, top+k, top+k+1)
	}
}
