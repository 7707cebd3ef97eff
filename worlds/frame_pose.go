package worlds

import (
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
)

// Pose returns where each of an agent's bones is, in the order of e.Character.Figure.Bones,
// or nil if it is no agent. They are good until the poser's next use. A point p among
// them is at e.Position + e.Orientation·(e.Stride.Scale·p) in the world.
func (f *Frame) Pose(e *Entity, p *Poser) []figure.Transform {
	if e.Character == nil {
		return nil
	}
	act := f.Act(e)
	return e.Character.Pose(&act, character.OwnTime(f.Time, e.ID), p)
}

func (f forms) Act(e *Entity) Act {
	return f.world.view.animate.Act(f.world.state.Locate(e.Handle))
}
