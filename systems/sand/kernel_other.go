//go:build !amd64 || purego

package sand

import "github.com/jostle/jostle/systems/sand/internal/model"

func press(blocks []model.Block, depths []float32, s *model.Stroke) { pressPlain(blocks, depths, s) }
