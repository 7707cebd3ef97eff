package touch

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// folded is the spread of normals, as a chord, short of which a surface cannot touch itself (Provot 1997).
const folded = 1.75

// broad finds what each patch is near.
type broad struct {
	tree    collider.Tree
	boxes   []geom.Box // by patch: all that it passes through
	stringy bool       // some thing is a string or a hair

	changed  []*patch // those that the phase in hand must work on
	busy     []*patch // those with work that cannot be shared out
	crushed  []*patch // those of them that need another turn
	grounded []*patch // those near the scenery
}

// relist makes anew the lists of the patches that have left their forecasts, or are near something that has.
func (s *System) relist() {
	afresh := s.nextSpell()
	for _, p := range s.patches {
		if p.strayed || afresh {
			s.renew(p, afresh)
		}
	}
	if s.pick(&s.changed, func(p *patch) bool { return p.stale }); len(s.changed) > 0 {
		s.jobs.measure()
		s.pairPatches()
	}
	if s.now == 0 {
		s.gatherAgents()
	}
	if s.alertToObstacles(); !slices.ContainsFunc(s.patches, func(p *patch) bool { return p.stale }) {
		return
	}
	s.findObstacles()
	s.pick(&s.changed, func(p *patch) bool { return len(p.near) > 0 && !p.enclosed })
	s.jobs.enclose()
	s.pick(&s.changed, func(p *patch) bool {
		return p.stale || slices.ContainsFunc(p.near, func(q *patch) bool { return q.stale })
	})
	if s.jobs.list(); s.now > s.start {
		s.relisted += len(s.changed)
	}
	for _, p := range s.changed {
		if p.stale = false; p.swamped {
			s.giveUp(p)
			return
		}
	}
	s.pick(&s.busy, func(p *patch) bool { return len(p.driven)+len(p.loose)+len(p.watches) > 0 })
	s.pick(&s.grounded, func(p *patch) bool { return len(p.scenery) > 0 })
}

func (s *System) pick(list *[]*patch, wanted func(*patch) bool) {
	*list = (*list)[:0]
	for _, p := range s.patches {
		if wanted(p) {
			*list = append(*list, p)
		}
	}
}

func (s *System) list(v *worker, p *patch) {
	if p.stale {
		s.listProbes(v, p)
	}
	s.listWatches(v, p)
}

// pairPatches finds what the changed patches are near. If they are few, the rest keep their pairs.
func (s *System) pairPatches() {
	all := 3*len(s.changed) > len(s.patches)
	s.boxes = reuse.Resized(s.boxes, len(s.patches))
	for i, p := range s.patches {
		if !p.stale && !all {
			p.near = slices.DeleteFunc(p.near, func(q *patch) bool { return q.stale })
			continue
		}
		s.boxes[i], p.near = p.first.from(p.origin).Union(p.last.from(p.origin)), p.near[:0]
		if 2*p.spread > folded {
			p.near = append(p.near, p)
		}
	}
	if all {
		s.tree.Build(s.boxes, 1)
		s.tree.Pairs(s.pair)
		return
	}
	s.tree.Refit(s.boxes)
	for i, p := range s.patches {
		if own := int32(i); p.stale {
			s.tree.Search(s.boxes[i], func(other int32) {
				if other > own || !s.patches[other].stale {
					s.pair(own, other)
				}
			})
		}
	}
}

func (s *System) pair(a, b int32) {
	if p, q := s.patches[a], s.patches[b]; mayTouch(p, q) {
		p.near, q.near = append(p.near, q), append(q.near, p)
	}
}

func jointSpread(p, q *patch) float32 {
	return f32.Sqrt(square(p.axis.Sub(q.axis))) + p.spread + q.spread
}

// smoothlyJoined reports whether two patches are neighbours, or share one that has no fold either.
func smoothlyJoined(p, q *patch) bool {
	return slices.Contains(p.beside, q) || slices.ContainsFunc(p.beside, func(between *patch) bool {
		return slices.Contains(q.beside, between) && max(jointSpread(p, between), jointSpread(between, q)) < folded
	})
}

func mayTouch(p, q *patch) bool {
	shift, turn := f32.Narrow(q.origin.Sub(p.origin)), p.axis.Sub(q.axis)
	if p.first.sides(&q.first, shift)&p.last.sides(&q.last, shift) != 0 {
		return false
	}
	spread := jointSpread(p, q)
	if p.Stuff != state.Flesh || q.Stuff != state.Flesh || len(p.pieces) == 0 || len(q.pieces) == 0 {
		return p.thing != q.thing || spread >= folded || !smoothlyJoined(p, q)
	}
	// Solids meet only face to face, so the patches of one that turn their backs on each other are safe too.
	if p.thing != q.thing {
		return spread >= math.Sqrt2
	}
	apart := q.last.middle().Add(shift).Sub(p.last.middle())
	facing := apart.Dot(turn)
	return spread >= folded && (facing > 0 || 4*facing*facing < square(apart)*square(turn))
}

// alertToObstacles makes stale the patches that an obstacle with a new forecast comes near.
func (s *System) alertToObstacles() {
	for i := range s.obstacles {
		if o := &s.obstacles[i]; s.now == s.start || o.strayed > o.leeway {
			o.forecast(float64(float64(s.end-s.now) * s.step))
			s.tree.Search(o.swept, func(item int32) { s.patches[item].stale = true })
		}
	}
}

// findObstacles tells each stale patch which obstacles it comes near.
func (s *System) findObstacles() {
	for _, p := range s.patches {
		p.obstacles = p.obstacles[:0]
	}
	for i := range s.obstacles {
		s.tree.Search(s.obstacles[i].swept, func(item int32) {
			if p := s.patches[item]; p.stale {
				p.obstacles = append(p.obstacles, int32(i))
			}
		})
	}
}
