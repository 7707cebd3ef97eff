package raster

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Scene is all that one picture shows. Y is up and lengths are metres. Colours
// are sRGB and their alpha is ignored. Whatever has no finite position is left out.
type Scene struct {
	Props []Prop
	// Floor draws the endless plane y = 0.
	Floor   bool
	Figures []Figure
	Pieces  []Piece
	// Pose fills in the placed bones of one of Figures. It is called from many
	// goroutines, and only for those whose limbs show. Without it they are at rest.
	Pose func(figure int, placed []figure.Transform)
	// Time, in seconds, is for those who make the pieces.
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

// Figure is a character: scaled, then turned, then placed.
type Figure struct {
	Costume     *Costume
	Position    geom.Vec3
	Orientation geom.Quat
	Scale       float64
	// ID chooses among the costume's shades of skin, hair and so on.
	ID uint64
	// Color is that of its top, or of a ring round its feet if it has none to dye.
	// If it is clear, the costume is as it was made.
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
