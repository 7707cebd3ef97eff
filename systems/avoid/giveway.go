package avoid

import "github.com/jostle/jostle/internal/state"

// storeyShare of the walkable height is the difference that puts two agents on different floors.
const storeyShare = 0.95

// roster is the teams of one part of the grid, as giving way formed them. Contacts use them again.
type roster struct {
	teams []listing
	runs  []run
	_     [16]byte // fills a cache line
}

// listing is how many members a team has, and how many of the roster's runs are its own.
type listing struct{ size, runs int32 }

func (s *System) giveWayPart(worker, part int) {
	t, r := s.team(worker), &s.rosters[part]
	r.teams, r.runs = r.teams[:0], r.runs[:0]
	for first, end := partSize.Span(part, len(s.grid.items)); first < end; first += t.size {
		t.form(&s.grid, first, end)
		s.giveWay(t, &s.knots[worker])
		r.teams, r.runs = append(r.teams, listing{int32(t.size), int32(len(t.runs))}), append(r.runs, t.runs...)
	}
}

func (s *System) giveWay(t *team, k *knot) {
	t.enlist(s.grid.items)
	t.muster(s.bodies, s.wills)
	t.scout(&s.grid, horizon{sight: t.Reach, radius: t.Largest, stretch: 1 + t.StepRadii})
	s.fetchAhead(t)
	if t.Reach > 0 {
		t.turn(s.grid.items, s.bodies)
		t.head()
		t.gap(s.grid.items, s.bodies)
	}
	t.slow()
	for i, ordinal := range t.Ordinals {
		t.intents[i] = &s.world.Intents[ordinal]
		t.intents[i].Velocity = state.Flat{X: t.WX[i], Z: t.WZ[i]}
	}
	s.placeDiscs(t)
	if t.Reach == 0 {
		return
	}
	stalled := uint8(t.Stalled & (1<<t.size - 1))
	// Teams take turns, so that no tick has it all to do.
	if (uint32(t.first/width)+s.turn)%s.glance == 0 {
		s.skirt(t, k, stalled)
	}
	if stalled != 0 {
		s.unstall(t, stalled)
	}
}

// fetchAhead fetches what the teams after one will be the first to touch.
func (s *System) fetchAhead(t *team) {
	items := s.grid.items
	prefetch(items, t.first+2*width, s.wills)
	prefetch(items, t.first+2*width, s.world.Intents)
	prefetch(items, int(t.runs[len(t.runs)-1].End)+width, s.bodies)
}
