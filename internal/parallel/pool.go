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
	parts      int
	unclaimed  atomic.Int64
	unfinished atomic.Int64
	panicked   atomic.Pointer[error]
}

// patience is how many times an idle worker yields before it sleeps. The phases
// of a tick follow each other faster than a sleeping thread wakes.
const patience = 2000

// NewPool returns a pool of that many workers, of which the caller of Run is one.
func NewPool(workers int) *Pool {
	p := new(Pool)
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
	p.job, p.parts = job, parts
	p.unfinished.Store(int64(parts))
	p.unclaimed.Store(int64(parts))
	for _, wake := range p.wake[:min(len(p.wake), parts-1)] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	p.work(0)
	for p.unfinished.Load() > 0 {
		runtime.Gosched()
	}
	if p.panicked.Load() != nil {
		panic(*p.panicked.Swap(nil))
	}
}

func (p *Pool) serve(worker int, wake <-chan struct{}) {
	for range wake {
		for idle := 0; idle < patience; idle++ {
			if p.unclaimed.Load() > 0 {
				p.work(worker)
				idle = 0
			}
			runtime.Gosched()
		}
	}
}

// work claims parts until none is left. Run cannot return while a claim is
// open, so the job that is read after one is the job that it belongs to.
func (p *Pool) work(worker int) {
	defer p.rescue()
	for left := p.unclaimed.Add(-1); left >= 0; left = p.unclaimed.Add(-1) {
		p.job(worker, p.parts-1-int(left))
		p.unfinished.Add(-1)
	}
}

// rescue keeps a part's panic for Run, with the stack that it came from, and calls off the parts that have not begun.
func (p *Pool) rescue() {
	if cause := recover(); cause != nil {
		err, ok := cause.(error)
		if !ok {
			err = fmt.Errorf("%v", cause)
		}
		p.panicked.CompareAndSwap(nil, new(fmt.Errorf("%w\n\n%s", err, debug.Stack())))
		p.unfinished.Add(-1 - max(p.unclaimed.Swap(0), 0))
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
