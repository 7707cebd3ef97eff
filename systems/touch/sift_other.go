//go:build !amd64 || purego

package touch

import "github.com/jostle/jostle/systems/touch/internal/model"

func sift(blocks []model.Block, query *model.Query) uint64 { return siftPlain(blocks, query) }
