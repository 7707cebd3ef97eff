package export

import (
	"image"
	"image/png"
	"io"
	"math"

	"github.com/jostle/jostle/internal/gifstream"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// painter turns frames into pictures.
type painter struct {
	selection
	scenes   paint.Painter
	renderer *raster.Renderer
}

func newPainter(width, height int, chosen selection) *painter {
	return &painter{chosen, paint.Painter{Shown: chosen.shown}, raster.NewRenderer(width, height)}
}

func (p *painter) paint(frame *worlds.Frame) *image.RGBA {
	return p.renderer.Draw(p.scenes.Paint(frame))
}

// picture writes the last tick as a PNG.
type picture struct {
	*painter
	lastTick
	out io.Writer
}

func newPicture(out io.Writer, _ worlds.View, chosen selection) (format, error) {
	return &picture{painter: newPainter(1600, 900, chosen), out: out}, nil
}

func (p *picture) Close() error {
	if p.view == nil {
		return nil
	}
	return png.Encode(p.out, p.paint(p.view.Frame()))
}

// film writes a GIF that plays in real time.
type film struct {
	*painter
	gif     *gifstream.Writer
	seconds float64 // for which a frame shows
	begun   bool
}

func newFilm(out io.Writer, w worlds.View, chosen selection) (format, error) {
	const framesPerSecond, longestFrame = 15, 5
	if chosen.Every == 0 {
		chosen.Every = int64(max(1, math.Round(w.TickRate()/framesPerSecond)))
	}
	seconds := min(float64(chosen.Every)/w.TickRate(), longestFrame)
	return &film{painter: newPainter(960, 540, chosen), gif: gifstream.NewWriter(out), seconds: seconds}, nil
}

func (f *film) add(w worlds.View) error {
	if f.begun && w.Tick()%f.Every != 0 {
		return nil
	}
	f.begun = true
	return f.gif.Add(f.paint(w.Frame()), f.seconds)
}

func (f *film) Close() error {
	if !f.begun {
		return nil
	}
	return f.gif.Close()
}
