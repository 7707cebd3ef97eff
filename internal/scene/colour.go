package scene

import (
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Colour reads '#f80', '#ff8800', a CSS name, or [r, g, b] from 0 to 1.
func Colour(report *diag.Report, n *doc.Node) color.RGBA {
	if n.Kind == doc.List {
		rgb, _ := doc.Decode[struct {
			Value geom.Vec3 `key:"color,short" min:"0" max:"1"`
		}](report, n)
		return fromVector(rgb.Value)
	}
	c, ok := spelt(n.Text)
	if !ok {
		report.Errorf(n.Pos, "%s is not a colour such as '#f80', orange or [1, 0.5, 0]", n.Shown())
	}
	return c
}

func spelt(text string) (color.RGBA, bool) {
	digits, hex := strings.CutPrefix(text, "#")
	rgb, err := strconv.ParseUint(digits, 16, 32)
	switch {
	case !hex || err != nil:
		c, ok := colornames.Map[strings.ToLower(text)]
		return c, ok
	case len(digits) == 3:
		return color.RGBA{uint8(rgb >> 8 * 17), uint8(rgb >> 4 & 15 * 17), uint8(rgb & 15 * 17), 255}, true
	}
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, len(digits) == 6
}

func fromVector(v geom.Vec3) color.RGBA {
	channel := func(x float64) uint8 { return uint8(geom.Int32(float64(geom.Clamp(x, 0, 1)*255) + 0.5)) }
	return color.RGBA{channel(v.X), channel(v.Y), channel(v.Z), 255}
}

// Ramp is the keys of a colour that shows a value.
type Ramp struct {
	By    *doc.Node  `key:"by,required" is:"expression" help:"The number to show."`
	Range [2]float64 `key:"range" otherwise:"[0, 1]" help:"The numbers at the two ends of the ramp."`
}

// Tint is how the entities of a group or state are coloured. With neither function, it is by state.
type Tint struct {
	Colour func(*formula.Context) color.RGBA
	Level  func(*formula.Context) float64 // along a ramp, from 0 to 1
	Ramp   *Legend
}

// Legend says what a ramp shows.
type Legend struct {
	By        string
	Low, High float64
}

// CompileTint compiles a colour, a vector expression for one, or a Ramp.
func CompileTint(n *doc.Node, scope state.Scope) Tint {
	_, named := scope.Name(n.Text, n.Pos)
	switch _, plain := spelt(n.Text); {
	case n.Kind == doc.Map:
		ramp, ok := doc.Decode[Ramp](scope.Report, n)
		if n.Get("range") == nil {
			ramp.Range[1] = 1
		} else if ok && ramp.Range[0] == ramp.Range[1] {
			scope.Report.Errorf(n.Get("range").Pos, "the ends of a range must differ")
		}
		if !ok {
			return Tint{}
		}
		by, low, width := scope.Compile(ramp.By, formula.Number).Number, ramp.Range[0], ramp.Range[1]-ramp.Range[0]
		return Tint{
			Ramp:  &Legend{ramp.By.Text, low, ramp.Range[1]},
			Level: func(ctx *formula.Context) float64 { return geom.Clamp((by(ctx)-low)/width, 0, 1) },
		}
	case !named && (plain || doc.IsName(n.Text) || strings.HasPrefix(n.Text, "#")):
		c := Colour(scope.Report, n)
		return Tint{Colour: func(*formula.Context) color.RGBA { return c }}
	}
	e := scope.Compile(n, formula.Vector)
	if e.Constant && !(geom.Box{Max: geom.Vec3{X: 1, Y: 1, Z: 1}}).Contains(e.Vector(nil)) {
		scope.Report.Errorf(n.Pos, "red, green and blue run from 0 to 1")
	}
	return Tint{Colour: func(ctx *formula.Context) color.RGBA { return fromVector(e.Vector(ctx)) }}
}
