package raster

import (
	"image/color"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func centreOf(r *Renderer, s *Scene) color.RGBA {
	picture := r.Draw(s)
	return picture.RGBAAt(picture.Rect.Dx()/2, picture.Rect.Dy()/2)
}

func TestExhibitFillsThePictureAtAnySize(t *testing.T) {
	for _, radius := range []float64{0.1, 50, 2000} {
		globe, r := NewModel(must(shape.Sphere(radius, 24, 12))), NewRenderer(96, 54)
		speck := Piece{Model: globe, Position: geom.Vec3{Y: radius}, Scale: 0.001}
		r.Draw(&Scene{Props: []Prop{{Model: globe, Mount: Floating}}, Pieces: []Piece{speck}})
		span := emptyExtent
		for _, p := range globe.vertices {
			at := r.camera.project(p)
			span.add(at.X, at.Y/float64(r.camera.size.Y))
		}
		if span.top < 0 || span.bottom > 1 || span.bottom-span.top < 0.9 || r.set.base >= -radius {
			t.Errorf("radius %g: spans %.2f to %.2f of the height, over a table at %g", radius, span.top, span.bottom, r.set.base)
		}
	}
}

func TestHollowShowsItsFarWallAndWhatIsOnIt(t *testing.T) {
	ball := must(shape.Sphere(1, 24, 12))
	r, s := NewRenderer(64, 64), &Scene{Props: []Prop{{Model: NewModel(shape.InsideOut(ball)), Color: blue, Mount: Hollow}}}
	r.Draw(s)
	toEye := r.camera.eye.Unit()
	s.Pieces = []Piece{{Model: NewModel(ball), Position: toEye.Scale(0.95), Scale: 0.2, Color: red}}
	if c := centreOf(r, s); c.R > 0 || c.B < 200 {
		t.Errorf("past a piece on the near wall, the far wall is %v, not sunlit blue", c)
	}
	s.Pieces[0].Position = toEye.Scale(-0.95)
	if c := centreOf(r, s); c.R < 150 || c.B > 0 {
		t.Errorf("a piece on the far wall is %v, not red", c)
	}
}

func TestSolidLooksAsIfAllItsFacesWereDrawn(t *testing.T) {
	part := Part{Mesh: must(shape.Sphere(1, 24, 12)), Color: red}
	draw := func(m *Model) []uint8 {
		return NewRenderer(48, 48).Draw(&Scene{Floor: true, Pieces: []Piece{{Model: m, Position: vertical, Color: blue}}}).Pix
	}
	if !slices.Equal(draw(NewSolid(part)), draw(NewPainted(part))) {
		t.Error("skipping the backs of faces changed the picture or the shadow")
	}
}

func TestPliantIsRedrawnThoughItsPropIsEqual(t *testing.T) {
	m := must(shape.Plane(2, 2, 4, 4))
	p, r := NewPliant(m), NewRenderer(32, 32)
	s := &Scene{Props: []Prop{{Model: &p.Model, Color: GroundColor, Mount: Standing}}}
	before := centreOf(r, s)
	p.Reshape(m.Vertices, slices.Repeat([]float32{1}, len(m.Vertices)))
	if after := centreOf(r, s); after.G > before.G-40 {
		t.Errorf("a full shade took %v only to %v", before, after)
	}
}

func TestReliefTiltsNormalsAsTrueDepthWould(t *testing.T) {
	m := must(shape.Plane(1, 1, 2, 2))
	p, shades := NewPliant(m), make([]float32, len(m.Vertices))
	for i, v := range m.Vertices {
		shades[i] = float32(v.X + 0.5)
	}
	p.Relief = 1
	p.Reshape(m.Vertices, shades)
	if got, want := p.smooth[4].Wide(), (geom.Vec3{X: 1, Y: 1}).Unit(); got.Sub(want).Len() > 1e-6 {
		t.Errorf("the normal of a slope down toward +X is %v, want %v", got, want)
	}
}
