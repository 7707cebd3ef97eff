// Package host is what the C library and the WebAssembly build share: worlds behind
// handles, calls that never panic, and reads in bulk. Each of those only converts arguments.
package host

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
)

var (
	// ErrHandle is the error of using a world that was never opened, or has been closed.
	ErrHandle = errors.New("no world with that handle is open")
	// ErrInternal is the error of a call that panicked, and of every later one on that world.
	ErrInternal = errors.New("a bug in Jostle has stopped this world")
)

// Registry gives out handles, none of them twice. The zero value is ready, and any goroutine may use it.
type Registry[W io.Closer] struct {
	mutex sync.Mutex
	last  uint64
	open  map[uint64]*entry[W]
}

type entry[W any] struct {
	sync.Mutex
	world   W
	refusal error
}

// Open returns the handle of what load makes. It is never 0.
func (r *Registry[W]) Open(load func() (W, error)) (uint64, error) {
	e := new(entry[W])
	if err := shield(func() (err error) { e.world, err = load(); return err }); err != nil {
		return 0, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.open == nil {
		r.open = map[uint64]*entry[W]{}
	}
	r.last++
	r.open[r.last] = e
	return r.last, nil
}

// Use calls a function with a world, once no other is using it.
func (r *Registry[W]) Use(handle uint64, f func(W) error) error {
	r.mutex.Lock()
	e := r.open[handle]
	r.mutex.Unlock()
	if e == nil {
		return ErrHandle
	}
	e.Lock()
	defer e.Unlock()
	if e.refusal != nil {
		return e.refusal
	}
	err := shield(func() error { return f(e.world) })
	if err != nil && errors.Is(err, ErrInternal) {
		e.refusal = err // it may have been left half changed
	}
	return err
}

// Close waits for a call that is under way, and ends the world.
func (r *Registry[W]) Close(handle uint64) error {
	r.mutex.Lock()
	e := r.open[handle]
	delete(r.open, handle)
	r.mutex.Unlock()
	if e == nil {
		return ErrHandle
	}
	e.Lock()
	defer e.Unlock()
	e.refusal = ErrHandle // for those who are waiting
	return shield(e.world.Close)
}

func shield(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrInternal, cause, debug.Stack())
		}
	}()
	return f()
}
