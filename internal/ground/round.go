package ground

import "github.com/jostle/jostle/components/geom"

const (
	horizon     = 8.0 // how far off a way round is looked for, m
	berth       = 0.1 // room that is left in passing a corner, m
	overrun     = 2.0 // how far a route must be clear beyond its last corner and the first wall, m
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
	w, distance := g.wallBefore(p, way, look, goalDistance, radius, off)
	if w == nil {
		return way
	}
	d := detour{Ground: g, off: off, radius: radius, look: look, goal: p.Flat().Add(way.Scale(goalDistance)), count: 1}
	d.turns[0] = turn{at: p, corner: p.Flat(), tried: true}
	if first, found := d.search(w, goalDistance-distance); found {
		return first
	}
	return way
}

// wallBefore is firstWall on the way to a goal. One that is hard against a wall is not behind it.
func (g *Ground) wallBefore(p geom.Vec3, way geom.Vec2, look, goalDistance, radius float64, off []bool) (*wall, float64) {
	return g.firstWall(p, way, min(look, max(goalDistance-radius-berth, 0)), radius, off)
}

// detour is one search for a way round.
type detour struct {
	*Ground
	off    []bool
	radius float64
	look   float64
	goal   geom.Vec2
	turns  [4*mostTurns + 5]turn // the walker, then up to four for it and for each one tried
	count  int
}

// turn is a corner on a route.
type turn struct {
	corner   geom.Vec2
	at       geom.Vec3 // just past it
	heading  geom.Vec2 // on the way there
	before   int       // the last turn
	walked   float64   // as a string pulled tight round the corners would measure it
	estimate float64   // of the whole route
	tried    bool
}

// search returns the way to set out, given the wall that blocks the straight
// one and how far short of the goal it would stop the walker.
func (d *detour) search(w *wall, shortfall float64) (first geom.Vec2, found bool) {
	d.branch(0, w)
	for range mostTurns {
		i := d.takeBest()
		if i == 0 {
			break
		}
		at := d.turns[i].at
		toGoal := d.goal.Sub(at.Flat())
		way, left := toGoal.Unit(), toGoal.Len()
		// A route must get beyond the first wall, or it could win by backing out of sight of it.
		// Nor may it end in sight of another, from which the walker would only turn back.
		needed := max(max(left-shortfall, 0)+overrun, d.look)
		w, distance := d.wallBefore(at, way, needed, left, d.radius, d.off)
		if w == nil {
			return d.setOut(i), true
		}
		if !found && left-distance < shortfall-overrun/2 {
			first, found = d.setOut(i), true // in case there is nothing better
		}
		d.branch(i, w)
	}
	return first, found
}

// takeBest returns the most promising turn that has not been tried, or 0.
func (d *detour) takeBest() (best int) {
	for i := range d.count {
		if t := &d.turns[i]; !t.tried && (best == 0 || t.estimate < d.turns[best].estimate) {
			best = i
		}
	}
	d.turns[best].tried = true
	return best
}

// setOut returns the first heading on the route to a turn.
func (d *detour) setOut(i int) geom.Vec2 {
	for d.turns[i].before != 0 {
		i = d.turns[i].before
	}
	return d.turns[i].heading
}

// branch adds the turns that lead from one past either side of a wall.
func (d *detour) branch(from int, w *wall) {
	for _, side := range [2]float64{1, -1} {
		// Whatever stands between the walker and a corner may itself be passed on either side.
		if between := d.skirt(from, w, side); between != nil {
			d.skirt(from, between, -side)
		}
	}
}

// add pulls a turn's route tight, as Theta* does (Nash et al. 2007), and keeps it if it is of use.
func (d *detour) add(t turn, side float64) {
	for t.before != 0 && t.corner != d.turns[t.before].corner {
		direct, blocker := d.pass(d.turns[t.before].before, t.corner.At(t.at.Y), side)
		if blocker != nil {
			break
		}
		t = direct
	}
	last := &d.turns[t.before]
	doublesBack := t.corner == last.corner && t.heading.Dot(last.heading) < -0.5
	if !doublesBack && !d.reached(&t) {
		d.turns[d.count] = t
		d.count++
	}
}

// reached reports whether a route that is no longer has come to much the same place.
func (d *detour) reached(t *turn) bool {
	for i := 1; i < d.count; i++ {
		if old := &d.turns[i]; old.corner == t.corner && old.heading.Dot(t.heading) > 0.99 && old.walked <= t.walked+flush {
			return true
		}
	}
	return false
}
