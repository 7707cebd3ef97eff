package navigate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// review asks for another way if the agent has been pushed from this one.
func (a *walker) review() {
	turn := &a.Turns[a.Next]
	if a.Lost {
		a.persevere()
	}
	a.fret()
	if shape := a.world.ShapeOf(uint64(a.Shape)); shape != nil && a.Leg == state.Last && a.level.Even() && a.left() < 4*sightRange {
		// The nearest point moves as a crowd spreads, which then uses all of an exit's width.
		if end, cost := a.level.Approach(a.position, shape, a.radius); geom.Finite(cost) {
			turn.At = end
			return
		}
	}
	if mark := a.mark(turn); mark != turn.At && !a.heads(mark) {
		turn.Room = 0
	} else if mark != turn.At {
		return
	}
	a.Stale = a.Stale || !a.heads(turn.At)
}

// heads reports whether the straight way to a place is open, as far as an agent looks. One who keeps near
// its leg may clip a zone or a cell that it should not enter, or it would turn back at each.
func (a *walker) heads(p geom.Vec3) bool {
	const astray = 0.75 // m
	here, leg := a.position.Flat(), p.Flat().Sub(a.From)
	way := p.Flat().Sub(here)
	to := here.Add(way.Limit(sightRange))
	end, open := a.level.Clear(a.position, to, a.radius)
	if open && !a.level.Even() {
		along := geom.Clamp(here.Sub(a.From).Dot(leg.Unit()), 0, leg.Len())
		if a.From.Add(leg.Unit().Scale(along)).Sub(here).Len() > astray {
			_, cost := a.level.Walk(a.position, to, a.radius)
			open = geom.Finite(cost)
		}
	}
	return open && (way.Len() > sightRange || math.Abs(end.Y-p.Y) <= a.world.Ground.Storey())
}
