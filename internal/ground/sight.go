package ground

import "github.com/jostle/jostle/components/geom"

// eyeLevel is the height of the eyes as a share of the walkable height.
const eyeLevel = 0.9

// Sees reports whether walkers who stand at a and b can see each other's eyes.
// Walls, fences, hills and the floors between storeys hide them; drops and
// whatever is below the line of sight do not.
func (g *Ground) Sees(a, b geom.Vec3, off []bool) bool {
	if !a.Finite() || !b.Finite() {
		return false
	}
	eye, gaze := a.Add(geom.Vec3{Y: g.height}.Scale(eyeLevel)), b.Sub(a)
	hidden := func(set *faceSet) (found bool) {
		set.near(strip(a.Flat(), b.Flat(), 0), func(items []int32) {
			for i := 0; i < len(items) && !found; i++ {
				f := &set.faces[items[i]]
				found = !f.owner.among(off) && f.pierced(eye, gaze)
			}
		})
		return found
	}
	// Floors that all lie below both pairs of eyes hide nothing.
	overlooked := g.bounds.Max.Y < min(eye.Y, eye.Y+gaze.Y)
	return !hidden(&g.barriers) && (overlooked || !hidden(&g.floors))
}

// pierced reports whether the segment from p to p+run passes through the face (Möller and Trumbore 1997).
func (f *face) pierced(p, run geom.Vec3) bool {
	const slack = 1e-9 // so that a line through an edge misses neither face
	ab, ac, offset := f.corners[1].Sub(f.corners[0]), f.corners[2].Sub(f.corners[0]), p.Sub(f.corners[0])
	sideways := run.Cross(ac)
	volume := ab.Dot(sideways)
	u := offset.Dot(sideways) / volume
	if !(u >= -slack && u <= 1+slack) {
		return false
	}
	upward := offset.Cross(ab)
	v, t := run.Dot(upward)/volume, ac.Dot(upward)/volume
	return v >= -slack && u+v <= 1+slack && t > 0 && t < 1
}
