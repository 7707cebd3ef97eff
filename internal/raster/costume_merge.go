package raster

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// merged returns a skin with one vertex for each cell of a grid and each bone in
// it (Rossignac and Borrel 1993). Its textures become tints.
func (s *Skin) merged(c *Costume, cell float64) *Skin {
	coarse, palette := new(Skin), c.restPalette()
	for i := range s.garments {
		if g := s.garments[i].merged(palette, cell); len(g.Triangles) > 0 {
			coarse.garments, coarse.vertices = append(coarse.garments, g), coarse.vertices+len(g.Vertices)
		}
	}
	return coarse
}

func (g *garment) merged(palette []figure.Matrix, cell float64) garment {
	type key struct {
		cell geom.Vec3
		bone uint16
	}
	part := &figure.Part{Color: g.Color, Dye: g.Dye}
	rest, numbers := atRest(g.Part, palette), map[key]int32{}
	var tints []rgb
	var weights []float64
	seen := map[[3]int32]bool{}
	for i, t := range g.Triangles {
		colour, solid := g.pattern(&g.Triangles[i], centroid, 0)
		area := rest[t[1]].Sub(rest[t[0]]).Cross(rest[t[2]].Sub(rest[t[0]])).Len()
		if !solid || !(area > 0) {
			continue
		}
		for k, v := range t {
			p := rest[v].Scale(1 / cell)
			at := key{geom.Vec3{X: math.Floor(p.X), Y: math.Floor(p.Y), Z: math.Floor(p.Z)}, g.Influences[v].Bones[0]}
			n, known := numbers[at]
			if !known {
				n, numbers[at] = int32(len(weights)), int32(len(weights))
				part.Vertices, part.Normals = append(part.Vertices, geom.Vec3{}), append(part.Normals, geom.Vec3{})
				part.Influences, tints, weights = append(part.Influences, g.Influences[v]), append(tints, rgb{}), append(weights, 0)
			}
			weights[n] += area
			share := area / weights[n]
			part.Vertices[n], part.Normals[n] = part.Vertices[n].Lerp(g.Vertices[v], share), part.Normals[n].Lerp(g.Normals[v], share)
			tints[n], t[k] = tints[n].mix(colour, float32(share)), n
		}
		sorted := t
		if slices.Sort(sorted[:]); sorted[0] != sorted[1] && sorted[1] != sorted[2] && !seen[sorted] {
			seen[sorted], part.Triangles = true, append(part.Triangles, t)
		}
	}
	return garment{Part: part, tints: tints}
}
