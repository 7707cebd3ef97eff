package looks

import (
	"cmp"
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

// The own colours of sand and of a plain surface.
var (
	SandColor    = color.RGBA{238, 214, 172, 255}
	SurfaceColor = color.RGBA{226, 220, 208, 255}
)

// trayDepth, as a share of its side, hides the undersides of balls and grooves.
const trayDepth = 0.06

// A table is a surface that balls roll on, with its tray if it has one.
type table struct {
	top, tray *raster.Model
	mount     raster.Mount
}

func newTable(top *raster.Model, m *geom.Mesh, depths []float32) table {
	mount, sheet := mountOf(m, depths)
	t := table{top: top, mount: mount}
	if mount == raster.Standing {
		t.tray = raster.NewModel(Tray(sheet, trayDepth))
	}
	return t
}

func (t *table) add(s *raster.Scene, colour color.RGBA) {
	s.Props = append(s.Props, raster.Prop{Model: t.top, Color: colour, Mount: t.mount})
	if t.tray != nil {
		s.Props = append(s.Props, raster.Prop{Model: t.tray, Color: TrayColor, Mount: t.mount})
	}
}

// Surface adds a plain, fixed surface.
func (st *Stage) Surface(s *raster.Scene, m *geom.Mesh, colour color.RGBA) {
	cached(&st.surfaces, m, func() *table {
		t := newTable(raster.NewModel(m), m, nil)
		return &t
	}).add(s, cmp.Or(given(colour), SurfaceColor))
}

// A pit is a table of sand.
type pit struct {
	table
	sand   *raster.Pliant
	shades []float32
	// halfDark is the depth at which the sand has darkened by half. It follows the
	// size of the whole, since the deepest groove would make the shades flicker.
	halfDark float32
}

// Sand adds sand whose vertices have been pressed in by so many metres. Its
// faces must not change. The scene holds its shape only until the next call.
func (st *Stage) Sand(s *raster.Scene, m *geom.Mesh, depths []float32, colour color.RGBA) {
	p := cached(&st.sands, m, func() *pit {
		sand := raster.NewPliant(m)
		halfDark := 0.008 * m.Bounds().Size().Len()
		sand.Relief = 2 * halfDark // so that a groove still shows when it has all but filled
		return &pit{table: newTable(&sand.Model, m, depths), sand: sand, halfDark: float32(halfDark)}
	})
	p.shades = p.shades[:0]
	for _, depth := range depths {
		p.shades = append(p.shades, max(depth, 0)/(max(depth, 0)+p.halfDark))
	}
	p.sand.Reshape(m.Vertices, p.shades)
	p.add(s, cmp.Or(given(colour), SandColor))
}
