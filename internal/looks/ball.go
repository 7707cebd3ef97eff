package looks

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/shape"
)

// ballColours are pairs of a main colour and a trim that stand out on sand.
var ballColours = [...][2]color.RGBA{
	{{226, 56, 48, 255}, {32, 104, 204, 255}},
	{{0, 160, 156, 255}, {255, 122, 72, 255}},
	{{36, 92, 200, 255}, {252, 196, 32, 255}},
	{{232, 76, 140, 255}, {84, 52, 156, 255}},
	{{52, 164, 76, 255}, {252, 196, 32, 255}},
	{{248, 120, 24, 255}, {28, 56, 112, 255}},
	{{124, 72, 196, 255}, {56, 192, 220, 255}},
}

// BallColors returns a ball's own two colours.
func BallColors(id uint64) (main, trim color.RGBA) {
	pair := ballColours[id%uint64(len(ballColours))]
	return pair[0], pair[1]
}

// BallParts paints a globe from shape.Sphere as a beach ball, and shares its
// vertices. Its counts should be multiples of eight, for the seams to be straight.
// Dents do not move the pattern, so long as they press toward the centre.
func BallParts(globe *geom.Mesh, trim color.RGBA) []Part {
	const (
		main, pale, trimmed = 0, 1, 2
		capSine             = 0.93 // of the latitude where the caps begin
	)
	parts := []Part{main: {}, pale: {Color: white}, trimmed: {Color: trim}}
	for i := range parts {
		parts[i].Mesh = &geom.Mesh{Vertices: globe.Vertices}
	}
	gores := [...]int{main, pale, trimmed, pale, main, pale, trimmed, pale}
	for _, face := range globe.Faces {
		var middle geom.Vec3
		for _, v := range face {
			middle = middle.Add(globe.Vertices[v].Unit())
		}
		part := main
		if math.Abs(middle.Unit().Y) < capSine {
			part = gores[int((math.Atan2(middle.X, middle.Z)/(2*math.Pi)+1)*float64(len(gores)))%len(gores)]
		}
		parts[part].Mesh.Faces = append(parts[part].Mesh.Faces, face)
	}
	return parts
}

// Ball adds a ball. dented is nil, or shape.Sphere(1, 32, 16) in the ball's own
// frame with some vertices pressed inward.
func (st *Stage) Ball(s *raster.Scene, p Pose, dented *geom.Mesh) {
	main, trim := BallColors(p.ID)
	if p.own().A == 0 {
		p.Color = main
	} else {
		trim = color.RGBA{} // a colour that means something must be the only one
	}
	p.Orientation = cmp.Or(p.Orientation, geom.Quat{W: 1})
	if dented != nil {
		s.Pieces = append(s.Pieces, p.piece(st.dents.model(s.Time, p.ID, dented, trim)))
		return
	}
	s.Pieces = append(s.Pieces, p.piece(cached(&st.balls, trim, func() *raster.Model {
		at := func(sides int) *raster.Model {
			globe, _ := shape.Sphere(1, sides, sides/2) // which cannot fail at these sizes
			return toy(BallParts(globe, trim))
		}
		return at(64).Or(at(32).Or(at(16), 24), 110)
	})))
}

// dents keeps the models of the dented balls of this frame and the last, by ID.
type dents struct {
	time        float64
	now, before map[uint64]*dent
}

type dent struct {
	vertices []geom.Vec3
	trim     color.RGBA
	model    *raster.Model
}

func (d *dents) model(time float64, id uint64, m *geom.Mesh, trim color.RGBA) *raster.Model {
	if time != d.time {
		clear(d.before)
		d.time, d.now, d.before = time, d.before, d.now
	}
	kept := cached(&d.now, id, func() *dent { return cmp.Or(d.before[id], new(dent)) })
	if kept.trim != trim || !slices.Equal(kept.vertices, m.Vertices) {
		*kept = dent{slices.Clone(m.Vertices), trim, dentedModel(m, trim)}
	}
	return kept.model
}

// dentedModel darkens the dents, which the pattern would otherwise hide.
func dentedModel(m *geom.Mesh, trim color.RGBA) *raster.Model {
	const darkest = 0.15 // the depth, in radii, of a full shade
	parts, shades := painted(BallParts(m, trim), true), make([]float32, len(m.Vertices))
	for i, v := range m.Vertices {
		shades[i] = float32(geom.Clamp((1-v.Len())/darkest, 0, 1))
	}
	parts[0].Shades = shades // the others share its vertices
	return raster.NewSolid(parts...)
}
