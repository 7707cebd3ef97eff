package ecs

import "errors"

// Guard has every later change of structure put to a function first, which may refuse it. The component is
// the one to be added or removed, or 0 for the whole entity. A Move or Spawn also asks about each
// component of its table. Spawn has no error to return, so it panics if it is refused.
func (w workings) Guard(allow func(e Entity, component ID) error) { w.guard = allow }

// Deferring reports whether the world is between a Defer and its Commit, as it is within [Each].
func (w workings) Deferring() bool { return w.deferring > 0 }

func (w *World) allows(c change) error {
	if (c.op == add || c.op == remove) && (c.component == 0 || int(c.component) >= len(w.kinds)) {
		return errors.New("the component is not one that this world has registered")
	}
	if w.guard == nil {
		return nil
	}
	err := w.guard(c.entity, c.component)
	for i := 0; c.table != nil && i < len(c.table.ids) && err == nil; i++ {
		err = w.guard(c.entity, c.table.ids[i])
	}
	return err
}
