package state

import (
	"fmt"
	"sync"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
)

// faults keeps one fault of those that the workers meet: the first of the
// lowest id, which is the same one however the work was shared.
type faults struct {
	lock  sync.Mutex
	first *diag.Problem
	rank  uint64 // 0 for the scene's own, or else 1 + the id
}

// Fault notes that the run cannot go on, with the context's entity if it has one.
func (w *World) Fault(ctx *formula.Context, at diag.Pos, cause string) {
	rank, who := uint64(0), w.Identity.At(ctx.Table, ctx.Row)
	if who != nil {
		rank = who.ID + 1
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.first != nil && w.rank <= rank {
		return
	}
	if who != nil {
		cause += fmt.Sprintf(", for id %d of %s", who.ID, w.Groups[who.Group].Name)
	}
	if w.Hearing > 0 || w.Clock.Tick > 0 { // it is running, and not being loaded
		cause += fmt.Sprintf(", in tick %d", w.Clock.Tick+1)
	}
	w.first, w.rank = diag.Errorf(at, "%s", cause), rank
}

// Failure returns the fault that was noted, or nil. No job may be running.
func (w *World) Failure() *diag.Problem { return w.first }

// Forgive forgets the fault.
func (w *World) Forgive() { w.first = nil }
