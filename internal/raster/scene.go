package raster

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
)

// Scene is all that one picture shows. Y is up and lengths are metres. Colours
// are sRGB and their alpha is ignored. Whatever has no finite position is left out.
type Scene struct {
	Props []Prop
	// Floor draws the endless plane y = 0.
	Floor   bool
	Figures []Figure
	Pieces  []Piece
	// Time, in seconds, swings the figures' limbs.
	Time    float64
	Caption string
	Legend  []Swatch
}

// Prop is a mesh in world space.
type Prop struct {
	Model *Model
	Color color.RGBA
	// Ground adds a grid, contours and stronger shading of slopes.
	Ground bool
	Mount  Mount
}

// Mount is how a prop is shown. Any but Scenery makes it an exhibit: a world in
// itself, which is framed whole and closely, whatever its size.
type Mount uint8

const (
	Scenery  Mount = iota
	Standing       // on the table
	Floating       // above the table
	// Hollow floats too. Its faces point inward, and those seen from behind are
	// cut away, with the pieces on them, for the eye and the sun to get in.
	Hollow
)

// Figure is a person.
type Figure struct {
	// Position is where the feet are.
	Position geom.Vec3
	// Orientation turns +Z to the way that the figure faces.
	Orientation geom.Quat
	// Radius scales the figure, which is about 1.7 m tall at 0.2.
	// Speed, in metres a second, sets its stride.
	Radius, Speed float64
	// ID varies its height and step.
	ID    uint64
	Color color.RGBA
}

// Piece is a moving instance of a mesh: scaled, then turned, then placed.
type Piece struct {
	Model       *Model
	Position    geom.Vec3
	Orientation geom.Quat
	// Scale is taken as 1 if it is zero.
	Scale float64
	Color color.RGBA
}

// Swatch is one entry of the legend.
type Swatch struct {
	Label string
	Color color.RGBA
}
