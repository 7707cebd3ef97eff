package navigate

import (
	"slices"

	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// Survey finds what has changed about the level, and has those whom it may touch find their ways again.
func (s *System) Survey() {
	w := s.world
	if !s.active {
		return
	}
	known := roadmap.Conditions{Off: s.off, Rules: s.rules, Blocks: *s.blocks}
	s.observe()
	s.now.Blocks = s.barricades()
	s.changes = s.level.AppendChanges(s.changes, &known, &s.now)
	if len(s.changes) > 0 {
		copy(s.off, w.Off)
		copy(s.rules, s.now.Rules)
		*s.blocks = append((*s.blocks)[:0], s.now.Blocks...)
	}
	if s.Edited.Len() > 0 {
		s.changes = append(s.changes, roadmap.Change{Box: s.Edited.Box(s.CellSize), Eased: s.Eased})
		s.Edited, s.Eased = roadmap.Cells{}, false
	}
	for i, shape := range w.Shapes {
		if s.shapes[i] != *shape.Enabled && s.isTarget(shape) {
			s.changes = append(s.changes, roadmap.Change{Box: shape.Bounds, Eased: true})
		}
		s.shapes[i] = *shape.Enabled
	}
	s.update()
	s.level.Thin()
	if len(s.changes) > 0 {
		s.changes = condense(s.changes)
		s.navigators.Cut()
		s.notify()
		s.changes = s.changes[:0]
	}
}

// isTarget reports whether a shape is in a list of targets. One that stands alone is steering's to notice.
func (s *System) isTarget(shape *state.Shape) bool {
	return slices.ContainsFunc(s.world.Errands, func(e state.Errand) bool { return len(e.Shapes) > 1 && slices.Contains(e.Shapes, shape) })
}

// observe reads the conditions from the world.
func (s *System) observe() {
	s.now.Off, s.now.Blocks, s.now.Grid = s.world.Off, *s.blocks, roadmap.Grid{Cells: s.Cells, Costs: *s.costs, Stamp: s.Stamp}
	for i := range s.zones {
		s.now.Rules[i] = s.zones[i].rule()
	}
}

// update brings the level and its caches to the world's state.
func (s *System) update() {
	s.observe()
	s.level.Update(&s.now)
	switched := false
	for i, shape := range s.world.Shapes {
		switched, s.enabled[i] = switched || s.enabled[i] != *shape.Enabled, *shape.Enabled
	}
	if switched {
		s.level.Forget()
	}
	s.synced.Store(s.world.Layout())
}

// sync is update for expressions, which may be read at any time and by many at once.
func (s *System) sync() {
	if s.synced.Load() == s.world.Layout() {
		return
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.synced.Load() != s.world.Layout() {
		s.update()
	}
}
