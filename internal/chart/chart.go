// Package chart draws measures: series over time, and maps of a crowd's density.
package chart

import (
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Series is a measure over time.
type Series struct {
	Title string
	Steps []Step
}

// Step is the value between two times, or NaN for none.
type Step struct{ From, To, Value float64 }

// Sizes are in points, of which each is two pixels.
const (
	pageWidth, seriesHeight = 800, 130
	margin, dotsPerInch     = 10, 144
)

var (
	// Ink is the colour of data.
	Ink   = color.RGBA{0x1f, 0x5f, 0xa8, 0xff}
	wash  = color.RGBA{0xd9, 0xe6, 0xf5, 0xff}
	faint = color.Gray{0xe4}
)

// Write draws series in rows, and a map of each storey beneath them, as a PNG.
func Write(out io.Writer, series []Series, census *Census, site Site) error {
	columns := min(max(len(series), 1), 3)
	if len(series) == 4 {
		columns = 2
	}
	rows, plans := (len(series)+columns-1)/columns, census.plans(site)
	height := vg.Length(rows * seriesHeight)
	for _, p := range plans {
		height += p.height()
	}
	canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, max(height, seriesHeight)), vgimg.UseDPI(dotsPerInch))
	box := func(left, top, width, tall vg.Length) draw.Canvas {
		whole := vg.Rectangle{Min: vg.Point{X: left, Y: height - top - tall}, Max: vg.Point{X: left + width, Y: height - top}}
		return draw.Crop(draw.Canvas{Canvas: canvas, Rectangle: whole}, margin, -margin, margin/2, -margin/2)
	}
	for i, s := range series {
		width := pageWidth / vg.Length(columns)
		s.plot().Draw(box(vg.Length(i%columns)*width, vg.Length(i/columns*seriesHeight), width, seriesHeight))
	}
	top := vg.Length(rows * seriesHeight)
	for _, p := range plans {
		p.draw(box(0, top, pageWidth, p.height()))
		top += p.height()
	}
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(out)
	return err
}

// New returns an empty plot in the style of these charts.
func New(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font, p.Title.Padding, p.Legend.TextStyle.Font = sans(10), 4, sans(9)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Marker = ticks{+1}
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Padding, axis.Tick.Length = sans(8), sans(8), 0, 4
	}
	return p
}

// ticks labels an axis with no trailing zeros. With a sign of -1, the axis runs the other way.
type ticks struct{ sign float64 }

func (t ticks) Ticks(from, to float64) []plot.Tick {
	marks := plot.DefaultTicks{}.Ticks(min(t.sign*from, t.sign*to), max(t.sign*from, t.sign*to))
	for i, mark := range marks {
		if marks[i].Value *= t.sign; !mark.IsMinor() {
			marks[i].Label = strconv.FormatFloat(math.Round(mark.Value*1e9)/1e9+0, 'f', -1, 64)
		}
	}
	return marks
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func (s Series) plot() *plot.Plot {
	p, grid := New(s.Title, "time, s", ""), plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = faint, nil
	p.Add(grid)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 0
	if len(s.Steps) > 0 {
		p.X.Min, p.X.Max = s.Steps[0].From, s.Steps[len(s.Steps)-1].To
	}
	var outline plotter.XYs
	for i, step := range s.Steps {
		if !math.IsNaN(step.Value) {
			outline = append(outline, plotter.XY{X: step.From, Y: step.Value}, plotter.XY{X: step.To, Y: step.Value})
		}
		if outline != nil && (math.IsNaN(step.Value) || i == len(s.Steps)-1) {
			p.Add(&plotter.Line{XYs: outline, LineStyle: draw.LineStyle{Color: Ink, Width: 1}, FillColor: wash})
			outline = nil
		}
	}
	if p.Y.Max *= 1.05; p.Y.Max == 0 {
		p.Y.Max = 1
	}
	return p
}
