package looks

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

// drawings is how many shapes a walker's motion is made of.
const drawings = 10

// A flipbook is a model for each step of a motion, made when it is first shown.
type flipbook [drawings]*raster.Model

// page returns the model for a phase from 0 up to 1.
func (b *flipbook) page(phase float64, parts func(phase float64, sides int) []Part) *raster.Model {
	i := min(max(int(phase*drawings), 0), drawings-1)
	if b[i] == nil {
		at := func(sides int) *raster.Model { return toy(parts(float64(i)/drawings, sides)) }
		b[i] = at(60).Or(at(24).Or(at(12).Or(at(6), 6), 26), 70)
	}
	return b[i]
}

// cycle returns how far a walker is, from 0 up to 1, through a motion that
// repeats so many times a second. No two are in step.
func cycle(time, rate float64, id uint64) float64 {
	phase := time*rate + scatter(id)
	return phase - math.Floor(phase)
}

// Pac adds a pac. hop runs from 0 to 1 through each hop.
func (st *Stage) Pac(s *raster.Scene, p Pose, hop float64) {
	chomp := func(phase float64, sides int) []Part { return PacParts(0.5+0.5*math.Cos(2*math.Pi*phase), sides) }
	p.Color = cmp.Or(p.own(), PacColor)
	nod := geom.AxisAngle(xAxis, -0.14*math.Sin(2*math.Pi*hop))
	s.Pieces = append(s.Pieces, p.walker(st.pacs.page(cycle(s.Time, 2, p.ID), chomp), 0.5*arc(hop), nod))
}

// Ghost adds a ghost. hop runs from 0 to 1 through each hop.
func (st *Stage) Ghost(s *raster.Scene, p Pose, hop float64) {
	p.Color = cmp.Or(p.own(), GhostColor(p.ID))
	sway := geom.AxisAngle(zAxis, 0.13*math.Sin(2*math.Pi*cycle(s.Time, 0.8, p.ID)))
	lean := geom.AxisAngle(xAxis, 0.12*arc(hop))
	s.Pieces = append(s.Pieces, p.walker(st.ghosts.page(cycle(s.Time, 1.6, p.ID), GhostParts), 0.35*arc(hop), sway.Mul(lean)))
}

// arc is the height of a hop, which peaks at 1 half way.
func arc(hop float64) float64 { return max(4*hop*(1-hop), 0) }

// walker returns a piece that is raised by so many radii and tilted about its middle.
func (p Pose) walker(m *raster.Model, rise float64, tilt geom.Quat) raster.Piece {
	const sole = 0.08 // clears the tile
	facing := cmp.Or(p.Orientation, geom.Quat{W: 1})
	feet := yAxis.Scale(1 + sole + rise).Sub(tilt.Rotate(yAxis))
	p.Position, p.Orientation = p.Position.Add(facing.Rotate(feet).Scale(p.Radius)), facing.Mul(tilt)
	return p.piece(m)
}
