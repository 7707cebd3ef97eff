package gifstream

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
)

// backdrop returns gentle gradients, as of lit ground.
func backdrop(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, color.RGBA{uint8(120 + 110*x/width), uint8(130 + 90*x/width), uint8(140 + 80*y/height), 255})
		}
	}
	return img
}

func clone(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: bytes.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
}

func withSquare(img *image.RGBA, x, y int, c color.RGBA) *image.RGBA {
	img = clone(img)
	draw.Draw(img, image.Rect(x, y, x+8, y+8), image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// play writes frames, decodes the file, and returns what a viewer shows after each.
func play(t *testing.T, seconds float64, frames ...*image.RGBA) (*gif.GIF, []*image.RGBA) {
	t.Helper()
	var file bytes.Buffer
	w := NewWriter(&file)
	for _, frame := range frames {
		if err := w.Add(frame, seconds); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(w.Close(), w.Close()); err != nil {
		t.Fatal(err)
	}
	g, err := gif.DecodeAll(&file)
	if err != nil || file.Len() > 0 {
		t.Fatalf("decoding: %v, with %d bytes left", err, file.Len())
	}
	var views []*image.RGBA
	view := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for _, frame := range g.Image {
		draw.Draw(view, frame.Rect, frame, frame.Rect.Min, draw.Over)
		views = append(views, clone(view))
	}
	return g, views
}

// worstError returns the greatest difference between the means of squares of two pictures.
func worstError(a, b *image.RGBA, side int) (worst float64) {
	for y := 0; y+side <= a.Rect.Dy(); y += side {
		for i := 0; i+4*(side-1) < 4*a.Rect.Dx(); i++ {
			sum := 0.0
			for k := range side * side {
				sum += float64(row(a, y+k/side)[i+k%side*4]) - float64(row(b, y+k/side)[i+k%side*4])
			}
			worst = max(worst, math.Abs(sum)/float64(side*side))
		}
	}
	return worst
}

func TestFewColoursAreExactAndTheFilmLoops(t *testing.T) {
	black := image.NewRGBA(image.Rect(0, 0, 40, 30))
	draw.Draw(black, black.Rect, image.Black, image.Point{}, draw.Src)
	frames := []*image.RGBA{withSquare(black, 0, 0, color.RGBA{9, 200, 77, 255}), withSquare(black, 32, 22, color.RGBA{9, 200, 77, 255}), black}
	g, views := play(t, 0.1, frames...)
	for i := range frames {
		if !bytes.Equal(views[i].Pix, frames[i].Pix) || g.Disposal[i] != gif.DisposalNone {
			t.Errorf("frame %d differs", i)
		}
	}
	if g.LoopCount != 0 {
		t.Errorf("the loop count is %d, not for ever", g.LoopCount)
	}
}

func TestGradientsDoNotBand(t *testing.T) {
	img := backdrop(320, 180)
	_, views := play(t, 0.1, img)
	if pixel, patch := worstError(img, views[0], 1), worstError(img, views[0], 8); pixel > 20 || patch > 3 {
		t.Errorf("a pixel is out by %g levels, and a patch by %g", pixel, patch)
	}
}

func TestWhatStandsStillIsNeitherWrittenNorChanged(t *testing.T) {
	ground, ink := backdrop(200, 100), color.RGBA{20, 40, 200, 255}
	g, views := play(t, 0.1, withSquare(ground, 10, 10, ink), withSquare(ground, 50, 30, ink),
		withSquare(ground, 10, 10, ink), withSquare(ground, 10, 10, ink))
	if want := image.Rect(10, 10, 58, 38); g.Image[1].Rect != want || g.Image[3].Rect.Size() != image.Pt(1, 1) {
		t.Errorf("frames cover %v and %v, want %v and one pixel", g.Image[1].Rect, g.Image[3].Rect, want)
	}
	if _, _, _, alpha := g.Image[1].At(30, 20).RGBA(); alpha != 0 {
		t.Error("an unchanged pixel is opaque")
	}
	if !bytes.Equal(views[0].Pix, views[2].Pix) {
		t.Error("the square left a trail")
	}
}

func TestErrorsBesideAMovingEdgeDoNotStay(t *testing.T) {
	ground, ink := backdrop(120, 40), color.RGBA{20, 40, 200, 255}
	var frames []*image.RGBA
	for x := range 100 {
		frames = append(frames, withSquare(ground, x, 10, ink))
	}
	_, views := play(t, 0.1, append(frames, frames[0], frames[0])...)
	if worst := worstError(views[0], views[len(views)-1], 1); worst > 0 {
		t.Errorf("a trail of %g levels is left", worst)
	}
}

func TestLateColoursShowTrulyPastAFullPalette(t *testing.T) {
	ground := backdrop(64, 48)
	frames := []*image.RGBA{ground}
	for i := range 216 {
		frames = append(frames, withSquare(ground, i%50, 20, color.RGBA{uint8(i % 6 * 51), uint8(i / 6 % 6 * 51), uint8(i / 36 * 51), 255}))
	}
	g, views := play(t, 0.04, frames...)
	repaints := 0
	for i := range frames {
		if worst := worstError(frames[i], views[i], 1); worst > 32 {
			t.Errorf("frame %d is out by %g levels", i, worst)
		}
		if g.Image[i].Rect == ground.Rect {
			repaints++
		}
	}
	if repaints < 2 || repaints > 5 {
		t.Errorf("the whole picture was written %d times", repaints)
	}
}

func TestDelaysAddUpAtAnyRate(t *testing.T) {
	ground := backdrop(80, 8)
	var frames []*image.RGBA
	for i := range 61 {
		frames = append(frames, withSquare(ground, i, 0, color.RGBA{A: 255}))
	}
	for _, rate := range []float64{0.7, 24, 30, 50, 60, 240} {
		g, views := play(t, 1/rate, frames...)
		total := 0
		for _, delay := range g.Delay {
			if total += delay; delay < 2 {
				t.Errorf("at %g a second, a delay of %d would be slowed by browsers", rate, delay)
			}
		}
		if want := 6100 / rate; rate <= 50 && (len(views) != 61 || math.Abs(float64(total)-want) > 0.5) || math.Abs(float64(total)-want) > 2.5 {
			t.Errorf("at %g a second, %d frames last %d cs, want %.1f", rate, len(views), total, want)
		}
		if worstError(views[len(views)-1], frames[60], 1) > 20 {
			t.Errorf("at %g a second, the last frame is missing", rate)
		}
	}
}

func TestPartOfALargerImage(t *testing.T) {
	part := backdrop(100, 100).SubImage(image.Rect(60, 70, 100, 100)).(*image.RGBA)
	if _, views := play(t, 1, part); views[0].Rect != image.Rect(0, 0, 40, 30) || worstError(part, views[0], 1) > 4 {
		t.Errorf("got %v, out by %g levels", views[0].Rect, worstError(part, views[0], 1))
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestRefusals(t *testing.T) {
	img, w := backdrop(4, 4), NewWriter(io.Discard)
	refused := map[string]error{"no frames": w.Close(), "no pixels": w.Add(new(image.RGBA), 1)}
	if err := w.Add(img, 1); err != nil {
		t.Fatal(err)
	}
	refused["another size"] = w.Add(backdrop(5, 4), 1)
	refused["negative time"], refused["NaN"], refused["an hour"] = w.Add(img, -1), w.Add(img, math.NaN()), w.Add(img, 3600)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	refused["a frame after Close"] = w.Add(img, 1)
	for name, err := range refused {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if w = NewWriter(fullDisk{}); w.Add(img, 1) != io.ErrShortWrite || w.Close() != io.ErrShortWrite {
		t.Error("a failed write was not reported by both Add and Close")
	}
}

// swarm returns frames in which 2,000 shaded specks drift.
func swarm(width, height, frames int) (film []*image.RGBA) {
	ground := backdrop(width, height)
	for frame := range frames {
		img, random := clone(ground), rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			x, y, hue := random.IntN(width)+frame, random.IntN(height), random.IntN(3)
			for k := range 40 {
				c := [3]uint8{30, 60, 40}
				c[hue] = uint8(120 + 3*k)
				img.SetRGBA(x+k%4, y+k/4, color.RGBA{c[0], c[1], c[2], 255})
			}
		}
		film = append(film, img)
	}
	return film
}

func TestMemoryDoesNotGrowWithLength(t *testing.T) {
	film, w := swarm(96, 54, 4), NewWriter(io.Discard)
	allocated := func(frames int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for i := range frames {
			if err := w.Add(film[i%len(film)], 0.04); err != nil {
				t.Fatal(err)
			}
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	allocated(8)
	if n := allocated(300); n > 30_000 {
		t.Errorf("300 more frames allocated %d bytes", n)
	}
}

func BenchmarkAdd(b *testing.B) {
	film, w := swarm(960, 540, 8), NewWriter(io.Discard)
	for i := 0; b.Loop(); i++ {
		if err := w.Add(film[i%len(film)], 0.04); err != nil {
			b.Fatal(err)
		}
	}
}
