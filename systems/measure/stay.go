package measure

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// stay times each unbroken stay in a state, and counts it when it ends.
type stay struct {
	world  *state.World
	within [][]bool             // by group and state: whether that is the state, or is in it
	since  ecs.Component[int64] // 1 + the tick in which an agent's stay began, or 0
}

func (s *stay) read(span *state.Span, _ []geom.Vec3) (p part) {
	within, behaviours, since := s.within[span.Group.Number], s.world.Behaviour.Column(span.Table), s.since.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		if b := &behaviours[row]; !within[b.State] {
			s.end(&since[row], &p)
		} else if since[row] == 0 {
			since[row] = 1 + b.Entered
		}
	}
	return p
}

func (s *stay) end(since *int64, p *part) {
	if since != nil && *since != 0 {
		seconds := float64(s.world.Clock.Tick+1-*since) / s.world.Rate
		p.sum, p.count, p.most, *since = p.sum+seconds, p.count+1, max(p.most, seconds), 0
	}
}

func (*stay) add(to *Total, tick part) {
	to.Sum, to.Weight, to.Most = to.Sum+tick.sum, to.Weight+tick.count, max(to.Most, tick.most)
}
