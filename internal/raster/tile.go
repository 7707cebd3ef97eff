package raster

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/internal/reuse"
)

const (
	subsamples      = 3 // along each side of a pixel
	samplesPerPixel = subsamples * subsamples
	tilePixels      = 32 // along each side of a tile, which then fits a core's cache
	tileSamples     = tilePixels * subsamples
)

// A tile is a square of the picture without its figures. Depth is kept for each
// sample and light for each pixel.
type tile struct {
	nearness [tileSamples * tileSamples]float32
	pixels   [tilePixels * tilePixels]pixel
	backmost float32 // no sample is less near
}

// A pixel keeps the light that it reflects from sun and sky apart, so that a
// later shadow can take the one and leave the other.
type pixel struct {
	sun, sky rgb
	normal   normal  // at its centre; zero if nothing is to shade it
	nearness float32 // at its centre
	open     float32 // the share of the sky that nothing near hides
}

// colour returns the light from a pixel. Occlusion takes some sun as well, for
// the look of clay.
func (p *pixel) colour() rgb { return p.sky.scale(p.open).add(p.sun.scale(0.5 + 0.5*p.open)) }

// scratch is one worker's room for the tile in hand.
type scratch struct {
	faces  [tileSamples * tileSamples]uint32
	facets [256]facet
	canvas
	poser poser
}

// eachPixel visits the pixels of a tile's area, with the index of each and of
// its first sample, and the position of its centre.
func eachPixel(area image.Rectangle, visit func(pixel, sample int, x, y float64)) {
	for row := range area.Dy() / subsamples {
		y := float64(area.Min.Y+row*subsamples) + subsamples/2.
		for column := range area.Dx() / subsamples {
			x := float64(area.Min.X+column*subsamples) + subsamples/2.
			visit(row*tilePixels+column, (row*tileSamples+column)*subsamples, x, y)
		}
	}
}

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

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// inParallel does jobs 0 to n-1 on every core, and waits for them.
func inParallel(n int, do func(job int, s *scratch)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			s := scratches.Get().(*scratch)
			defer scratches.Put(s)
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				do(job, s)
			}
		})
	}
	workers.Wait()
}

// inShares does items 0 to n-1, each too small to be a job, so many to a job.
func inShares(n, share int, do func(item int)) {
	job := func(job int, _ *scratch) {
		for i := job * share; i < min((job+1)*share, n); i++ {
			do(i)
		}
	}
	if n <= share {
		job(0, nil)
		return
	}
	inParallel((n+share-1)/share, job)
}
