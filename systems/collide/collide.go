// Package collide finds where bodies touch.
package collide

import "github.com/jostle/jostle/internal/state"

// System finds a world's contacts.
type System struct{ w *state.World }

// New returns the system of a world.
func New(w *state.World) *System { return &System{w} }

// Find lists the contacts of the coming tick.
func (s *System) Find() {}
