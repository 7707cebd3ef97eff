package sand

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/sand/internal/model"
)

// pressRegion presses every track into one region. The deepest wins, so their order is of no account.
func (sh *sheet) pressRegion(_, region int) {
	tracks, top := sh.group.Land.Tracks, sh.regions[region]
	for i := range tracks {
		if reach := &sh.reaches[i]; sh.nodes[top].box.Overlaps(*reach) {
			stroke := strokeOf(&tracks[i])
			sh.pressNode(top, tracks[i].From, reach, &stroke)
		}
	}
}

// reachOf returns a box round all that a track can press.
func reachOf(t *state.Track) geom.Box { return geom.Bound(t.From, t.To).Grow(2 * t.Radius) }

// strokeOf returns what is the same for every tile.
func strokeOf(t *state.Track) model.Stroke {
	step, radius := f32.Narrow(t.To.Sub(t.From)), float32(t.Radius)
	return model.Stroke{
		Step: step, Normal: f32.Narrow(t.Normal), Radius: radius,
		PerStep: 1 / (step.Dot(step) + float32(radius*radius*1e-8)), PerReach: 1 / (4 * radius * radius),
	}
}

// pressNode presses a stroke from a point into the tiles under a node that it reaches.
func (sh *sheet) pressNode(number int32, from geom.Vec3, reach *geom.Box, s *model.Stroke) {
	n := &sh.nodes[number]
	if n.second == 0 {
		s.From, s.Decay = f32.Narrow(from.Sub(n.box.Min)), sh.decay(n.tile)
		sh.stamps[n.tile] = *sh.faded
		press(sh.blocks[n.start/model.Width:n.end/model.Width], sh.depths[n.start:n.end], s)
		return
	}
	for _, child := range [...]int32{number + 1, n.second} {
		if sh.nodes[child].box.Overlaps(*reach) {
			sh.pressNode(child, from, reach, s)
		}
	}
}
