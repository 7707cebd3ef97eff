package looks

import (
	"cmp"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
)

// Garden is a surface that walkers hop over. Its slices are by face of Mesh,
// and only Pellets and Color may change.
type Garden struct {
	Mesh *geom.Mesh
	// Centres lie on the faces. Normals are of unit length, on the walkers' side.
	Centres, Normals []geom.Vec3
	// Sizes are roughly the radius of the circle within each face, or 0 if it is degenerate.
	Sizes []float64
	// Pellets are how far each has grown, from 0, eaten, to 1. It may be nil.
	Pellets []float32
	// Color is that of the tiles, or clear for their own.
	Color color.RGBA
}

// The garden's own colours.
var (
	TileColor   = color.RGBA{70, 106, 204, 255}
	PelletColor = color.RGBA{255, 232, 196, 255}
)

const (
	// mostBevelled is the most faces whose tiles are large enough for a bevel to show.
	mostBevelled = 20_000
	// pelletRadius is a share of the face's size.
	pelletRadius = 0.21
)

// GardenParts returns the grout, and the tiles in a few tones as if fired by the batch.
func GardenParts(g *Garden, bevels bool) []Part {
	colour := cmp.Or(given(g.Color), TileColor)
	tiles, owners := Tiles(g, bevels)
	parts := []Part{{g.walkersSide(), shaded(colour, 0.45)}}
	for _, tone := range [...]float64{0.93, 0.98, 1.03, 1.09} {
		parts = append(parts, Part{&geom.Mesh{Vertices: tiles.Vertices}, shaded(colour, tone)})
	}
	batches, random := parts[1:], rand.New(rand.NewPCG(1, 1))
	var batch *geom.Mesh
	for i, face := range tiles.Faces {
		if i == 0 || owners[i] != owners[i-1] {
			batch = batches[random.IntN(len(batches))].Mesh
		}
		batch.Faces = append(batch.Faces, face)
	}
	return parts
}

// walkersSide returns the mesh with every face wound toward its walkers.
func (g *Garden) walkersSide() *geom.Mesh {
	faces := slices.Clone(g.Mesh.Faces)
	for f, face := range faces {
		if areaOf(g.Mesh, face).Dot(g.Normals[f]) < 0 {
			faces[f] = slices.Clone(face)
			slices.Reverse(faces[f])
		}
	}
	return &geom.Mesh{Vertices: g.Mesh.Vertices, Faces: faces}
}

// PelletParts returns a pellet of radius 1 about the origin, with so many sides round it.
func PelletParts(sides int) []Part {
	return []Part{{bead(geom.Vec3{}, geom.Vec3{X: 1, Y: 1, Z: 1}, 0, 0, sides), PelletColor}}
}

// Pellet returns where the pellet of a face is, and its radius, which is 0 if it has none.
func (g *Garden) Pellet(face int) (centre geom.Vec3, radius float64) {
	if face >= len(g.Pellets) || !(g.Pellets[face] > 0) {
		return g.Centres[face], 0
	}
	size := g.Sizes[face]
	radius = pelletRadius * size * min(float64(g.Pellets[face]), 1)
	return g.Centres[face].Add(g.Normals[face].Scale(tileHeight*size + radius)), radius
}

// A bed is the fixed part of a garden.
type bed struct {
	colour color.RGBA
	props  []raster.Prop
}

// Garden adds a garden's tiles and pellets.
func (st *Stage) Garden(s *raster.Scene, g *Garden) {
	b := cached(&st.gardens, g.Mesh, func() *bed { return newBed(g) })
	if b.colour != g.Color {
		*b = *newBed(g)
	}
	s.Props = append(s.Props, b.props...)

	if st.pellet == nil {
		at := func(sides int) *raster.Model { return toy(PelletParts(sides)) }
		st.pellet = at(24).Or(at(12).Or(at(6).Or(at(4), 2), 6), 20)
	}
	s.Pieces = slices.Grow(s.Pieces, len(g.Pellets))
	for face := range g.Pellets {
		if centre, radius := g.Pellet(face); radius > 0 {
			s.Pieces = append(s.Pieces, raster.Piece{Model: st.pellet, Position: centre, Scale: radius})
		}
	}
}

func newBed(g *Garden) *bed {
	mount, sheet := mountOf(g.walkersSide(), nil)
	// The bevels of a wall that is cut away would face the eye, and hang in the air.
	parts := GardenParts(g, mount != raster.Hollow && len(g.Mesh.Faces) <= mostBevelled)
	if mount == raster.Standing {
		parts = append(parts, Part{Tray(sheet, 0.03), shaded(cmp.Or(given(g.Color), TileColor), 0.6)})
	}
	return &bed{g.Color, []raster.Prop{{Model: raster.NewPainted(painted(parts, false)...), Mount: mount}}}
}
