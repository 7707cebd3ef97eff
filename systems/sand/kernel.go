package sand

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/sand/internal/model"
)

//go:generate go run ./internal/gen -out kernel_amd64.s

func lane(v *model.Vec, i int) f32.Vec { return f32.Vec{X: v.X[i], Y: v.Y[i], Z: v.Z[i]} }

// pressPlain decays the depths of one or more blocks, and presses a stroke into them. It goes
// by the distance to the whole stroke, so that a fast ball leaves a groove and not a row of pits.
func pressPlain(blocks []model.Block, depths []float32, s *model.Stroke) {
	for n := range blocks {
		for i := range model.Width {
			way := lane(&blocks[n].At, i).Sub(s.From)
			way = way.Minus(s.Step, f32.Lesser(f32.Greater(way.Dot(s.Step)*s.PerStep, 0), 1))
			depth := &depths[n*model.Width+i]
			*depth *= s.Decay
			if square := float32(way.Dot(way) * s.PerReach); square < 1 && lane(&blocks[n].Normal, i).Dot(s.Normal) > model.FarSide {
				*depth = f32.Greater(bell(square)*s.Radius, *depth)
			}
			if !(*depth > model.Flat) {
				*depth = 0
			}
		}
	}
}

// bell returns (1 + cos πs) / 2 from s².
func bell(square float32) float32 {
	cosine := model.Cosine[0]
	for _, term := range model.Cosine[1:] {
		cosine = float32(square*cosine) + term
	}
	return cosine * cosine
}
