// Package parallel shares the phases of a tick among threads.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Pool runs jobs on goroutines that last. The caller cuts a job into parts by
// its data, never by the number of workers, so that number changes no result.
// One goroutine at a time may call Run. A nil Pool works on the caller's goroutine.
type Pool struct {
	wake  []chan struct{}
	ended sync.WaitGroup

	job        func(worker, part int)
	shares     []share // by worker
	unfinished atomic.Int64
	panicked   atomic.Pointer[error]
}

// share is a run of parts that one worker begins with. It is the same run from job to
// job, so its data stays in that core's caches. Others help from the far end.
type share struct {
	unclaimed atomic.Int64 // how many, above the first of them
	_         [120]byte    // keeps workers off each other's cache lines
}

func (s *share) left() int64 { return s.unclaimed.Load() >> 32 }

// claim takes the first part, or the last.
func (s *share) claim(first bool) (part int, ok bool) {
	if first {
		rest := s.unclaimed.Add(-1<<32 + 1)
		return int(int32(rest)) - 1, rest >= 0
	}
	rest := s.unclaimed.Add(-1 << 32)
	return int(int32(rest)) + int(rest>>32), rest >= 0
}

// patience is how many times an idle worker yields before it sleeps. The phases
// of a tick follow each other faster than a sleeping thread wakes.
const patience = 2000

// vigil is how many times Run looks for the last parts to end before it yields, for about
// 0.1 ms. Two goroutines that yield at once may swap cores, and so lose their caches.
const vigil = 200_000

// NewPool returns a pool of that many workers, of which the caller of Run is one.
func NewPool(workers int) *Pool {
	p := &Pool{shares: make([]share, max(workers, 1))}
	for worker := 1; worker < workers; worker++ {
		wake := make(chan struct{}, 1)
		p.wake = append(p.wake, wake)
		p.ended.Go(func() { p.serve(worker, wake) })
	}
	return p
}

// Workers returns how many there are. They are numbered from 0.
func (p *Pool) Workers() int {
	if p == nil {
		return 1
	}
	return len(p.wake) + 1
}

// Run calls job for each part from 0 to parts - 1, and returns when all are
// done. A worker's number is for choosing scratch. Run allocates nothing, but
// making a closure does, so make the job once. If a part panics, so does Run, where its caller can recover.
func (p *Pool) Run(parts int, job func(worker, part int)) {
	if parts <= 1 || p.Workers() == 1 {
		for part := range parts {
			job(0, part)
		}
		return
	}
	p.job = job
	p.unfinished.Store(int64(parts))
	for worker, n := 0, len(p.shares); worker < n; worker++ {
		start, end := (parts*worker+n-1)/n, (parts*(worker+1)+n-1)/n
		p.shares[worker].unclaimed.Store(int64(end-start)<<32 | int64(start))
	}
	for _, wake := range p.wake[:min(len(p.wake), parts-1)] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	p.work(0)
	for waited := 0; p.unfinished.Load() > 0; waited++ {
		if waited > vigil {
			runtime.Gosched()
		}
	}
	if p.panicked.Load() != nil {
		panic(*p.panicked.Swap(nil))
	}
}

func (p *Pool) serve(worker int, wake <-chan struct{}) {
	for range wake {
		for idle := 0; idle < patience; idle++ {
			if p.work(worker) {
				idle = 0
			}
			runtime.Gosched()
		}
	}
}

// work claims parts until none is left, and reports whether it got any. Run cannot return
// while a claim is open, so the job that is read after one is the job that it belongs to.
func (p *Pool) work(worker int) bool {
	var claimed int64
	defer p.finish(&claimed)
	for i := range p.shares {
		for s := &p.shares[(worker+i)%len(p.shares)]; s.left() > 0; {
			if part, ok := s.claim(i == 0); ok {
				claimed++
				p.job(worker, part)
			}
		}
	}
	return claimed > 0
}

// finish closes a worker's claims. It keeps a part's panic for Run, with the
// stack that it came from, and calls off the parts that have not begun.
func (p *Pool) finish(claimed *int64) {
	if cause := recover(); cause != nil {
		err, ok := cause.(error)
		if !ok {
			err = fmt.Errorf("%v", cause)
		}
		p.panicked.CompareAndSwap(nil, new(fmt.Errorf("%w\n\n%s", err, debug.Stack())))
		for i := range p.shares {
			*claimed += max(p.shares[i].unclaimed.Swap(0)>>32, 0)
		}
	}
	if *claimed > 0 {
		p.unfinished.Add(-*claimed)
	}
}

// Close ends the goroutines and waits for them. Run then works alone.
func (p *Pool) Close() {
	for _, wake := range p.wake {
		close(wake)
	}
	p.wake = nil
	p.ended.Wait()
}
