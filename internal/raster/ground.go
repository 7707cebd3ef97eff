package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// markings are what make the size and shape of the ground readable: a grid,
// contours, and a tint that lightens with height.
type markings struct {
	grid         float64 // metres between fine lines; every fifth is bolder
	contour      float64 // metres between contours
	middle, rise float64 // of the ground's heights
}

var lowland, upland = rgb{0.90, 0.90, 0.91}, rgb{1.06, 1.05, 1.03}

func newMarkings(c *camera, ground geom.Box) markings {
	pixel := c.pixelWidth(c.distance)
	m := markings{grid: 1, contour: 1, rise: 1}
	for m.grid < 5*pixel {
		m.grid *= 10
	}
	for m.grid > 2000*pixel {
		m.grid /= 10
	}
	if !ground.Empty() {
		m.middle, m.rise = ground.Centre().Y, max(ground.Size().Y, 20*pixel)
		m.contour = math.Exp2(math.Round(math.Log2(m.rise / 10)))
	}
	return m
}

// at returns what the markings multiply the ground's colour by at p, where its normal is n.
func (m *markings) at(c *camera, p, n geom.Vec3) rgb {
	// How far p moves over the surface for a pixel to the right, and for one up.
	view := p.Sub(c.eye)
	pixel, facing := c.pixelWidth(-view.Dot(c.back)), 1/n.Dot(view)
	right := c.right.Sub(view.Scale(n.Dot(c.right) * facing)).Scale(pixel)
	up := c.up.Sub(view.Scale(n.Dot(c.up) * facing)).Scale(pixel)
	blur := func(a, b float64) float64 { return math.Sqrt(a*a + b*b) }
	blurX, blurY, blurZ := blur(right.X, up.X), blur(right.Y, up.Y), blur(right.Z, up.Z)

	fine := ruling(p.X, blurX, m.grid) + ruling(p.Z, blurZ, m.grid)
	bold := ruling(p.X, blurX, 5*m.grid) + ruling(p.Z, blurZ, 5*m.grid)
	// Level ground has no contours, even at a contour's height.
	contour := ruling(p.Y, blurY, m.contour) * smoothstep(0.002, 0.02, n.Flat().Len())
	ink := (0.065*fine + 0.075*bold + 0.13*contour) * smoothstep(0.4, 0.7, n.Y)
	return lowland.mix(upland, float32(saturate(0.5+(p.Y-m.middle)/m.rise))).scale(float32(1 - ink))
}

// ruling returns how much of a pixel, which spans blur, is covered by lines at
// each multiple of spacing. Lines fade before they are close enough for moiré.
func ruling(at, blur, spacing float64) float64 {
	away := math.Abs(at - spacing*math.RoundToEven(at/spacing))
	if !(away < blur) {
		return 0
	}
	return (1 - away/blur) * smoothstep(2, 5, spacing/blur)
}

// steepen exaggerates gentle slopes, as the shading of a map does.
func steepen(n geom.Vec3) geom.Vec3 {
	gain := 1 + 0.7*smoothstep(0.8, 1, n.Y)
	return n.Flat().Scale(gain).At(n.Y).Unit()
}

// plinth returns walls from the edge of a rectangular sheet of ground down to
// base, so that it looks cut from a block. For any other ground it returns nil.
func plinth(ground *Model, base float64) *Model {
	box := ground.bounds
	size := box.Size()
	both := func(a, b, side float64) bool { return max(math.Abs(a-side), math.Abs(b-side)) < 1e-6*longestSide(box) }
	var vertices []geom.Vec3
	var faces []face
	rim := 0.0
	for _, f := range ground.faces {
		for k := range f {
			a, b := ground.vertices[f[k]], ground.vertices[f[(k+1)%3]]
			if both(a.X, b.X, box.Min.X) || both(a.X, b.X, box.Max.X) ||
				both(a.Z, b.Z, box.Min.Z) || both(a.Z, b.Z, box.Max.Z) {
				i := int32(len(vertices))
				vertices = append(vertices, a, b, b.Flat().At(base), a.Flat().At(base))
				faces = append(faces, face{i, i + 1, i + 2}, face{i, i + 2, i + 3})
				rim += a.Sub(b).Flat().Len()
			}
		}
	}
	if perimeter := 2 * (size.X + size.Z); !(math.Abs(rim-perimeter) < 0.01*perimeter) {
		return nil
	}
	return assemble(vertices, faces)
}
