package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/shape"
)

// colourAt returns the pixel of the last picture at which p lies.
func (r *Renderer) colourAt(p geom.Vec3) color.RGBA {
	at := r.camera.project(p)
	return r.picture.RGBAAt(int(at.X/subsamples), int(at.Y/subsamples))
}

func reddish(c color.RGBA) bool { return int(c.R) > int(c.G)+50 }

func countPixels(picture *image.RGBA, match func(color.RGBA) bool) (n int) {
	for p := range slices.Chunk(picture.Pix, 4) {
		if match(color.RGBA{p[0], p[1], p[2], p[3]}) {
			n++
		}
	}
	return n
}

func TestShadowFallsWhereTheSunSays(t *testing.T) {
	ball, ground := must(shape.Sphere(0.3, 0, 0)), terrain(6, 2, flat)
	at := geom.Vec3{Y: 1.15}
	for name, s := range map[string]*Scene{
		"prop on ground":  {Props: []Prop{ground, {Model: modelAt(ball, at)}}},
		"prop on floor":   {Floor: true, Props: []Prop{{Model: modelAt(ball, at)}, {Model: ground.Model, Color: GroundColor}}},
		"piece on ground": {Props: []Prop{ground}, Pieces: []Piece{{Model: NewModel(ball), Position: at}}},
		"figure on floor": {Floor: true, Figures: []Figure{{Costume: person, Scale: 1}}},
	} {
		r := NewRenderer(320, 180)
		r.Draw(s)
		sun := r.camera.sun.back
		spot := at.Sub(sun.Scale(at.Y / sun.Y))
		shade, light := r.colourAt(spot), r.colourAt(spot.Scale(-1))
		beside := r.colourAt(spot.Add(r.camera.sun.right.Scale(0.6)))
		if int(shade.R) > int(light.R)-35 || int(beside.R) < int(light.R)-15 {
			t.Errorf("%s: %v in the shadow, %v beside it and %v opposite", name, shade, beside, light)
		}
	}
}

func TestSunlitSlopeDoesNotShadowItself(t *testing.T) {
	r := NewRenderer(320, 180)
	r.Draw(&Scene{Props: []Prop{terrain(20, 7, func(x, z float64) float64 { return 0.5*x + 0.3*z })}})
	n := geom.Vec3{X: -0.5, Y: 1, Z: -0.3}.Unit()
	for _, f := range people(500, 19, func(x, z float64) float64 { return 0.5*x + 0.3*z }) {
		if light := r.set.shadows.light(f.Position, n); light != 1 {
			t.Fatalf("%g of the sun reaches %v", light, f.Position)
		}
	}
}

func TestWallHidesWhatIsBehindIt(t *testing.T) {
	wall := Prop{Model: modelAt(box(12, 5, 0.2), geom.Vec3{Y: 2.5}), Color: blue}
	for _, z := range []float64{-1, 1} {
		at := geom.Vec3{Z: z}
		for name, s := range map[string]*Scene{
			"figure": {Figures: []Figure{{Costume: person, Scale: 1, Position: at, Color: red}}},
			"piece":  {Pieces: []Piece{{Model: NewModel(box(1, 1, 1)), Position: at, Color: red}}},
		} {
			s.Floor, s.Props = true, []Prop{wall}
			if seen := countPixels(NewRenderer(240, 135).Draw(s), reddish); (seen > 0) != (z > 0) {
				t.Errorf("a %s at z = %g shows in %d pixels", name, z, seen)
			}
		}
	}
}

func TestCapsuleHasItsAreaAndDepth(t *testing.T) {
	v := &canvas{area: image.Rect(0, 0, tileSamples, tileSamples)}
	const focal, radius, length = 1000, 12, 50
	v.capsule(&capsule{from: geom.Vec3{X: 30.5, Y: 25.5, Z: 1}, to: geom.Vec3{X: 60.5, Y: 65.5, Z: 1}, fromRadius: radius, toRadius: radius}, focal)
	covered := len(slices.DeleteFunc(slices.Clone(v.paint[:]), func(p tally) bool { return p == 0 }))
	if want := math.Pi*radius*radius + 2*radius*length; math.Abs(float64(covered)/want-1) > 0.015 {
		t.Errorf("covered %d samples, want %.0f", covered, want)
	}
	if got := float64(v.nearness[45*tileSamples+45]-1) * focal; math.Abs(got-radius) > 1e-3 {
		t.Errorf("the middle stands %g high, want %d", got, radius)
	}
}

func TestLineIsThinAndUnbroken(t *testing.T) {
	from, to := geom.Vec3{X: -4, Z: -3}, geom.Vec3{X: 4, Z: 2}
	line := NewModel(&geom.Mesh{Vertices: []geom.Vec3{from, to}, Lines: [][]int32{{0, 1}}})
	r := NewRenderer(320, 180)
	picture := r.Draw(&Scene{Props: []Prop{terrain(10, 1, flat), {Model: line, Color: red}}})
	for i := 1; i < 50; i++ {
		if c := r.colourAt(from.Lerp(to, float64(i)/50)); !reddish(c) {
			t.Fatalf("%d%% of the way along is %v", 2*i, c)
		}
	}
	length := r.camera.project(from).Sub(r.camera.project(to)).Len() / subsamples
	if width := float64(countPixels(picture, reddish)) / length; width > 2.5 {
		t.Errorf("the line is %.1f pixels wide", width)
	}
}

func TestDistantFiguresStayVisible(t *testing.T) {
	s := &Scene{Floor: true, Figures: people(30, 5000, flat)}
	for i := range s.Figures {
		s.Figures[i].Color = red
	}
	r := NewRenderer(320, 180)
	r.Draw(s)
	for _, f := range s.Figures {
		if c := r.colourAt(f.Position.Add(r.camera.up.Scale(0.5 * r.camera.pixelWidth(r.camera.distance)))); !reddish(c) {
			t.Errorf("the figure at %v shows as %v", f.Position, c)
		}
	}
}

func TestPictureDependsOnNeitherCachesNorThreads(t *testing.T) {
	s := plaza()
	s.Figures = s.Figures[:200]
	s.Pieces = []Piece{{Model: NewModel(box(3, 3, 3)), Position: geom.Vec3{X: 15, Y: 2}, Color: red}}
	shut := *s
	shut.Props, shut.Pieces = s.Props[:len(s.Props)-4], nil

	r := NewRenderer(200, 113)
	first := slices.Clone(r.Draw(s).Pix)
	if bytes.Equal(first, r.Draw(&shut).Pix) {
		t.Error("a change of props and pieces did not show")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !bytes.Equal(first, r.Draw(s).Pix) {
		t.Error("the same scene gave another picture")
	}
	s.Props[1].Color = red // in place
	if bytes.Equal(first, r.Draw(s).Pix) {
		t.Error("a prop's new colour did not show")
	}
}

func TestFarSceneLooksAsAtTheOrigin(t *testing.T) {
	draw := func(at geom.Vec3) []byte {
		s := &Scene{Floor: true, Figures: people(20, 6, flat)}
		s.Props = []Prop{{Model: modelAt(box(1, 2, 1), at), Color: ObstacleColor}}
		s.Pieces = []Piece{{Model: NewModel(box(1, 1, 1)), Position: at.Add(geom.Vec3{X: 2, Y: 1}), Color: red}}
		for i := range s.Figures {
			s.Figures[i].Position = s.Figures[i].Position.Add(at)
		}
		return NewRenderer(240, 135).Draw(s).Pix
	}
	near, far, sum := draw(geom.Vec3{}), draw(geom.Vec3{X: 5000, Z: -5000}), 0.0
	for i := range near {
		sum += math.Abs(float64(near[i]) - float64(far[i]))
	}
	if mean := sum / float64(len(near)); mean > 0.1 {
		t.Errorf("the pictures differ by %.2f levels on average", mean)
	}
}

func TestWhatIsNotFiniteIsLeftOut(t *testing.T) {
	cube := NewModel(box(1, 1, 1))
	s := &Scene{Floor: true, Figures: people(3, 4, flat), Pieces: []Piece{{Model: cube}}}
	want := NewRenderer(96, 54).Draw(s)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		s.Figures = append(s.Figures, Figure{Costume: person, Scale: 1, Position: geom.Vec3{X: bad}}, Figure{Costume: person, Scale: bad}, Figure{})
		s.Pieces = append(s.Pieces, Piece{Model: cube, Position: geom.Vec3{Y: bad}}, Piece{Model: cube, Scale: bad}, Piece{})
	}
	s.Props = []Prop{{}, {Model: NewModel(nil)}}
	if !bytes.Equal(want.Pix, NewRenderer(96, 54).Draw(s).Pix) {
		t.Error("they changed the picture")
	}
}

func TestOddScenesGiveOpaquePictures(t *testing.T) {
	nan, cube := math.NaN(), NewModel(box(1, 1, 1))
	scenes := []*Scene{
		{}, {Floor: true, Caption: "a\nb", Legend: make([]Swatch, 90)},
		{Figures: []Figure{{Costume: person, Scale: 1, Orientation: geom.Quat{X: nan}}, {Costume: person, Scale: 1e-300}}},
		{Figures: []Figure{{Costume: person, Scale: 1}}, Pose: func(_ int, placed []figure.Transform) { placed[3].At.X = nan }},
		{Figures: []Figure{{Costume: person, Scale: 1}}, Pose: func(_ int, placed []figure.Transform) { placed[3].At.X = -1e7 }},
		{Floor: true, Figures: []Figure{{Costume: person, Scale: 1, Position: geom.Vec3{Y: -500}, Orientation: geom.Quat{X: 1e200}}}},
		{Pieces: []Piece{{Model: cube, Scale: 1e-200}, {Model: cube, Scale: -1, Orientation: geom.Quat{Y: 1e200}}}},
		{Props: []Prop{{Model: cube, Ground: true}}, Figures: []Figure{{Costume: person, Position: geom.Vec3{X: 9e8}, Scale: 1e8}}},
	}
	for _, size := range []image.Point{{0, 0}, {1, 70}, {70, 1}, {65, 33}} {
		film := NewRenderer(size.X, size.Y)
		for i, s := range append(scenes, scenes...) {
			for _, r := range []*Renderer{film, NewRenderer(size.X, size.Y)} {
				if n := countPixels(r.Draw(s), func(c color.RGBA) bool { return c.A != 255 }); n > 0 {
					t.Errorf("scene %d at %v has %d undrawn pixels", i, size, n)
				}
			}
		}
	}
}

func TestTitlesShowInkAndSwatches(t *testing.T) {
	picture := NewRenderer(640, 360).Draw(&Scene{Caption: "plaza", Legend: []Swatch{{"flee", red}}})
	ink := countPixels(picture, func(c color.RGBA) bool { return c.R < 140 })
	if swatch := countPixels(picture, func(c color.RGBA) bool { return c == red }); ink < 20 || swatch < 20 {
		t.Errorf("%d pixels of ink and %d of the swatch", ink, swatch)
	}
}
