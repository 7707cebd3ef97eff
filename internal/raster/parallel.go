package raster

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/internal/parallel"
)

// scratch is one worker's room for the tile in hand.
type scratch struct {
	faces  [tileSamples * tileSamples]uint32
	facets [256]facet
	canvas
	poser poser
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
func inShares(n int, share parallel.Grain, do func(item int)) {
	job := func(job int, _ *scratch) {
		for i, end := share.Span(job, n); i < end; i++ {
			do(i)
		}
	}
	if n <= int(share) {
		job(0, nil)
		return
	}
	inParallel(share.Parts(n), job)
}
