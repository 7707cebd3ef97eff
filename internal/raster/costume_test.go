package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/shape"
)

var opaque = color.RGBA{255, 255, 255, 255}

// statue returns a figure of one bone, with a texture laid flat on it from the front of a 2 m square.
func statue(m *geom.Mesh, texture *figure.Texture) *figure.Figure {
	part := figure.Part{Vertices: m.Vertices, Triangles: shape.Triangles(m), Color: opaque, Texture: texture}
	for _, v := range m.Vertices {
		part.Influences, part.UVs = append(part.Influences, figure.Follow(0)), append(part.UVs, [2]float32{float32(v.X+1) / 2, float32(2-v.Y) / 2})
	}
	part.SmoothNormals()
	bone := figure.Bone{Parent: -1, Rest: figure.Rigid(geom.Vec3{}, upright), Bind: figure.Shift(geom.Vec3{})}
	return &figure.Figure{Bones: []figure.Bone{bone}, Parts: []figure.Part{part}, Height: m.Bounds().Max.Y}
}

// quartered returns an image that is red at its top left, blue at its top right, and clear below.
func quartered(wrap figure.Wrap) *figure.Texture {
	m := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 32 {
		m.Set(i%64, i/64, []color.RGBA{red, blue}[i%64/32])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		panic(err)
	}
	return &figure.Texture{MIME: "image/png", Encoded: file.Bytes(), Wrap: [2]figure.Wrap{wrap, wrap}}
}

func TestTextureIsUprightFromBothSidesAndHasHoles(t *testing.T) {
	board := statue(&geom.Mesh{Vertices: []geom.Vec3{{X: -1}, {X: 1}, {X: 1, Y: 2}, {X: -1, Y: 2}}, Faces: [][]int32{{0, 1, 2, 3}}}, quartered(figure.Clamp))
	for _, cutoff := range []float32{0, 0.5} {
		board.Parts[0].Cutoff = cutoff
		for _, turn := range []geom.Quat{upright, {Y: 1}} {
			r := NewRenderer(160, 90)
			r.Draw(&Scene{Floor: true, Figures: []Figure{{Costume: NewCostume(board), Scale: 1, Orientation: turn}}})
			at := func(x, y float64) color.RGBA { return r.colourAt(turn.Rotate(geom.Vec3{X: x, Y: y})) }
			if left, right, below := at(-0.5, 1.5), at(0.5, 1.5), at(0, 0.5); !reddish(left) || right.B < 150 || right.R > 10 || (below.G > 100) != (cutoff > 0) {
				t.Errorf("turned by %v with a cutoff of %g: %v and %v over %v", turn, cutoff, left, right, below)
			}
		}
	}
}

func TestTextureWrapsAndFades(t *testing.T) {
	for wrap, want := range map[figure.Wrap][3]float32{figure.Repeat: {0, 1, 0}, figure.Clamp: {1, 0, 0}, figure.Mirror: {1, 0, 1}} {
		texture := newTexture(quartered(wrap))
		for i, u := range []float32{-0.25, 1.25, 1.75} {
			if c, _ := texture.at(u, 0.25, 0); c.r != want[i] {
				t.Errorf("wrap %d at %g: red is %g", wrap, u, c.r)
			}
		}
		if c, alpha := texture.at(0.1, 0.1, texture.levelFor(1)); math.Abs(float64(c.r)-0.25)+math.Abs(float64(alpha)-0.5) > 0.01 {
			t.Errorf("the whole is %v, with an alpha of %g", c, alpha)
		}
	}
}

// A gap between triangles, or a level of detail that shrank, would cover less than a circle.
func TestBallCoversItsCircleAtEveryLevelOfDetail(t *testing.T) {
	ball := statue(shape.Transform(must(shape.Sphere(1, 96, 48)), geom.Vec3{X: 1, Y: 1, Z: 1}, upright, geom.Vec3{Y: 1}), nil)
	costume, drawn := NewCostume(ball), map[*Skin]bool{}
	for _, height := range []int{20, 32} {
		r, v := NewRenderer(32, height), new(canvas)
		s := &Scene{Figures: []Figure{{Costume: costume, Scale: 1}}}
		r.Draw(s)
		for ; ; s.Figures[0].Scale *= 1.3 {
			r.crowd.sort(s, &r.camera, nil)
			radius := s.Figures[0].Scale * r.camera.focal * r.camera.project(geom.Vec3{Y: s.Figures[0].Scale}).Z
			if len(r.crowd.posed) == 0 {
				continue
			}
			if !r.crowd.posed[0].area.Inset(-1).In(r.crowd.area(0)) {
				break
			}
			*v = canvas{area: r.crowd.area(0)}
			v.skin(&r.crowd.posed[0], &s.Figures[0])
			covered := len(slices.DeleteFunc(v.paint[:], func(p tally) bool { return p == 0 }))
			if got := math.Sqrt(float64(covered) / math.Pi); math.Abs(got-radius) > 0.5 {
				t.Errorf("%d vertices cover a radius of %.2f samples, not %.2f", r.crowd.posed[0].skin.vertices, got, radius)
			}
			drawn[r.crowd.posed[0].skin] = true
		}
	}
	if len(drawn) < 2 {
		t.Errorf("only %d levels were drawn", len(drawn))
	}
}

func TestOnlyThoseWhoseLimbsShowArePosed(t *testing.T) {
	for side, posed := range map[float64]bool{3: true, 2000: false} {
		r, s := NewRenderer(120, 90), &Scene{Figures: people(3, side, flat), Pose: walking(0)}
		before := slices.Clone(r.Draw(s).Pix)
		s.Pose = walking(0.25)
		if moved := !bytes.Equal(before, r.Draw(s).Pix); moved != posed {
			t.Errorf("over %g m, moved = %v", side, moved)
		}
	}
}

func TestRingMarksAFigureWithNothingToDye(t *testing.T) {
	post := NewCostume(statue(shape.Transform(box(0.2, 1.7, 0.2), geom.Vec3{X: 1, Y: 1, Z: 1}, upright, geom.Vec3{Y: 0.85}), nil))
	for _, colour := range []color.RGBA{{}, red} {
		r := NewRenderer(160, 90)
		r.Draw(&Scene{Floor: true, Figures: []Figure{{Costume: post, Scale: 1, Color: colour}}})
		if ring, body := r.colourAt(geom.Vec3{Z: ringRadius}), r.colourAt(geom.Vec3{Y: 1}); reddish(ring) != (colour == red) || reddish(body) {
			t.Errorf("in %v it is %v, with %v round it", colour, body, ring)
		}
	}
}
