package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

const (
	horizon     = 8.0 // how far off a way round is looked for, m
	berth       = 0.1 // room that is left in passing a corner, m
	mostTurns   = 16  // places from which one search looks ahead
	mostCorners = 64  // corners followed in search of one that can be passed
)

// Round returns the unit direction in which a disc at p should walk to reach a
// goal that lies goalDistance along the unit vector way. That is way itself if
// no wall is within look, or if no way round is found within 8 m.
//
// It searches best first, from corner to corner, for a place where the goal can
// be faced again. Walking the shortest such route only makes it shorter, so a
// caller needs no memory to keep to one side. But a pocket that is deeper than
// look is forgotten on the way out of it, and needs a planned path.
func (g *Ground) Round(p geom.Vec3, way geom.Vec2, look, goalDistance, radius float64, off []bool) geom.Vec2 {
	look, goalDistance, radius = within(0, look), within(0, goalDistance), within(slimmest, radius)
	// A goal that is hard against a wall is not behind it.
	w, distance := g.firstWall(p, way, min(look, max(goalDistance-radius-berth, 0)), radius, off)
	if w == nil {
		return way
	}
	d := detour{Ground: g, off: off, radius: radius, look: look, start: p.Flat(), goal: p.Flat().Add(way.Scale(goalDistance))}
	if first, found := d.search(turn{at: p}, way, w, goalDistance-distance); found {
		return first
	}
	return way
}

// detour is one search for a way round.
type detour struct {
	*Ground
	off          []bool
	radius, look float64
	start, goal  geom.Vec2

	turns [2*mostTurns + 2]turn
	count int
}

// turn is a place just past a corner.
type turn struct {
	at       geom.Vec3
	first    geom.Vec2 // the way that its route sets out
	walked   float64
	estimate float64 // of the whole route; infinite once the turn has been tried
}

// search returns the way to set out, given the wall that blocks the straight
// one and how far short of the goal it would stop the walker.
func (d *detour) search(start turn, way geom.Vec2, w *wall, shortfall float64) (first geom.Vec2, found bool) {
	d.branch(start, way, w)
	for range mostTurns {
		t, ok := d.takeBest()
		if !ok {
			return geom.Vec2{}, false
		}
		toGoal := d.goal.Sub(t.at.Flat())
		way, left := toGoal.Unit(), toGoal.Len()
		w, distance := d.firstWall(t.at, way, min(d.look, max(left-d.radius-berth, 0)), d.radius, d.off)
		// Whatever is met well beyond the first wall is a matter for a later search.
		if w == nil || left-distance < shortfall-horizon/2 {
			return t.first, true
		}
		if !found && left < shortfall-2*d.radius {
			first, found = t.first, true
		}
		d.branch(t, way, w)
	}
	return first, found
}

func (d *detour) takeBest() (turn, bool) {
	best := &d.turns[0]
	for i := 1; i < d.count; i++ {
		if d.turns[i].estimate < best.estimate {
			best = &d.turns[i]
		}
	}
	t := *best
	best.estimate = math.Inf(1)
	return t, d.count > 0 && geom.Finite(t.estimate)
}

// branch adds the turns that lead from t past either side of a wall.
func (d *detour) branch(t turn, way geom.Vec2, w *wall) {
	for _, side := range [2]float64{1, -1} {
		at, heading, found := d.skirt(t.at, way, w, side)
		if !found {
			continue
		}
		next := turn{at: at, first: t.first, walked: t.walked + at.Sub(t.at).Flat().Len()}
		next.estimate = next.walked + d.goal.Sub(at.Flat()).Len()
		if t.walked == 0 {
			next.first = heading
		}
		if !d.reached(next) {
			d.turns[d.count] = next
			d.count++
		}
	}
}

// reached reports whether a route that is no longer has come to much the same place.
func (d *detour) reached(t turn) bool {
	for _, old := range d.turns[:d.count] {
		if gap := old.at.Sub(t.at).Len(); gap < d.radius/2 && old.walked+gap <= t.walked {
			return true
		}
	}
	return false
}
