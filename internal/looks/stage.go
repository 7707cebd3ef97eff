package looks

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

// Pose is a walker or a ball in its place.
type Pose struct {
	// Position is a walker's point on the surface, or a ball's centre.
	Position geom.Vec3
	// Orientation turns a walker's +Y to the surface's normal and its +Z to its way.
	Orientation geom.Quat
	Radius      float64
	// ID varies the colours and the timing.
	ID uint64
	// Color, if it is clear, is the look's own.
	Color color.RGBA
}

// Stage adds looks to scenes, and keeps their models from frame to frame. The
// zero value is ready. It is not safe for concurrent use.
type Stage struct {
	pacs, ghosts flipbook
	pellet       *raster.Model
	balls        map[color.RGBA]*raster.Model // by trim
	dents        dents
	gardens      map[*geom.Mesh]*bed
	sands        map[*geom.Mesh]*pit
	surfaces     map[*geom.Mesh]*table
}

func (p Pose) own() color.RGBA { return given(p.Color) }

// given returns c, or the zero colour if c is clear.
func given(c color.RGBA) color.RGBA {
	if c.A == 0 {
		return color.RGBA{}
	}
	return c
}

func (p Pose) piece(m *raster.Model) raster.Piece {
	if !(p.Radius > 0) {
		return raster.Piece{} // a scale of zero would be taken as one
	}
	return raster.Piece{Model: m, Position: p.Position, Orientation: p.Orientation, Scale: p.Radius, Color: p.Color}
}

// toy returns a glossy model of closed parts.
func toy(parts []Part) *raster.Model { return raster.NewSolid(painted(parts, true)...) }

func painted(parts []Part, glossy bool) []raster.Part {
	all := make([]raster.Part, len(parts))
	for i, p := range parts {
		all[i] = raster.Part{Mesh: p.Mesh, Color: p.Color, Glossy: glossy}
	}
	return all
}

// cached returns what is kept under a key, which it builds the first time.
func cached[K comparable, V any](cache *map[K]*V, key K, build func() *V) *V {
	if *cache == nil {
		*cache = map[K]*V{}
	}
	v := (*cache)[key]
	if v == nil {
		v = build()
		(*cache)[key] = v
	}
	return v
}
