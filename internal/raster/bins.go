package raster

import (
	"image"

	"github.com/jostle/jostle/internal/reuse"
)

// bins lists, for each tile of a grid of samples, the items that may touch it.
type bins struct {
	size    image.Point
	columns int
	lists   [][]int32
}

func (b *bins) reset(size image.Point) {
	b.size, b.columns = size, (size.X+tileSamples-1)/tileSamples
	n := b.columns * ((size.Y + tileSamples - 1) / tileSamples)
	b.lists = reuse.Resized(b.lists, n)
	for i := range b.lists {
		b.lists[i] = b.lists[i][:0]
	}
}

// add lists an item wherever its area, which is within the grid, reaches.
func (b *bins) add(item int, area image.Rectangle) {
	for row := area.Min.Y / tileSamples; row*tileSamples < area.Max.Y; row++ {
		for column := area.Min.X / tileSamples; column*tileSamples < area.Max.X; column++ {
			list := &b.lists[row*b.columns+column]
			*list = append(*list, int32(item))
		}
	}
}

// area returns the samples of a bin.
func (b *bins) area(bin int) image.Rectangle {
	x, y := bin%b.columns*tileSamples, bin/b.columns*tileSamples
	return image.Rect(x, y, min(x+tileSamples, b.size.X), min(y+tileSamples, b.size.Y))
}

// anyNear reports whether a bin or one of the eight round it lists an item.
func (b *bins) anyNear(bin int) bool {
	column, row := bin%b.columns, bin/b.columns
	for y := max(row-1, 0); y <= min(row+1, len(b.lists)/b.columns-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, b.columns-1); x++ {
			if len(b.lists[y*b.columns+x]) > 0 {
				return true
			}
		}
	}
	return false
}
