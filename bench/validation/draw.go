package main

import (
	"bytes"
	"image/color"
	"os"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/jostle/jostle/internal/chart"
)

var (
	theirs = color.Gray{0x50}
	amber  = color.RGBA{0xe0, 0x7b, 0x28, 0xff}
)

func (s *study) draw(name string) error {
	speed := chart.New("Speed by density", "people per m²", "m/s")
	curve(speed, "Weidmann", weidmann)
	dots(speed, "Jostle, one way", s.oneWay, chart.Ink, draw.CircleGlyph{})
	dots(speed, "Jostle, both ways", s.twoWay, amber, draw.PyramidGlyph{})
	speed.X.Min, speed.X.Max, speed.Y.Min, speed.Y.Max, speed.Legend.Top = 0, 5.4, 0, 1.5, true

	flow := chart.New("Flow through a door", "width, m", "people a second")
	curve(flow, "1.9 × the width", func(width float64) float64 { return 1.9 * width })
	dots(flow, "experiments", s.measured, theirs, draw.SquareGlyph{})
	dots(flow, "Jostle", s.passed, chart.Ink, draw.CircleGlyph{})
	flow.X.Min, flow.X.Max, flow.Y.Min, flow.Y.Max, flow.Legend.YOffs = 0, 2.1, 0, 4, 8

	canvas := vgimg.NewWith(vgimg.UseWH(720, 270), vgimg.UseDPI(144))
	tiles := draw.Tiles{Rows: 1, Cols: 2, PadX: 24, PadLeft: 8, PadRight: 8, PadTop: 6, PadBottom: 6}
	speed.Draw(tiles.At(draw.New(canvas), 0, 0))
	flow.Draw(tiles.At(draw.New(canvas), 1, 0))
	var file bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: canvas}).WriteTo(&file); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}

func curve(p *plot.Plot, label string, f func(float64) float64) {
	line := &plotter.Function{F: f, Samples: 200, LineStyle: draw.LineStyle{Color: theirs, Width: 1}}
	p.Add(line)
	p.Legend.Add(label, line)
}

func dots(p *plot.Plot, label string, at plotter.XYs, c color.Color, glyph draw.GlyphDrawer) {
	scatter := &plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: c, Radius: 3, Shape: glyph}}
	p.Add(scatter)
	p.Legend.Add(label, scatter)
}
