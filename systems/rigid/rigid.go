// Package rigid moves rigid bodies.
package rigid

import "github.com/jostle/jostle/internal/state"

// System moves a world's bodies.
type System struct{ w *state.World }

// New returns the system of a world.
func New(w *state.World) *System { return &System{w} }

// Prepare readies the tick's contacts for solving.
func (s *System) Prepare() {}

// Substep advances by one of the tick's substeps.
func (s *System) Substep() {}

// Finish writes the bodies back.
func (s *System) Finish() {}
