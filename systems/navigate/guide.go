package navigate

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// route is the next few turns of an agent's way.
type route struct {
	Turns       [6]roadmap.Turn
	From        geom.Vec2 // where its present leg began
	Next, Count uint8
	Whole       bool    // the last of them is the way's end
	Stale       bool    // it wants another way, and follows this one meanwhile
	Even        bool    // every metre cost the same when it was found
	Waited      uint8   // reviews since then, if it is lost
	Cost        float32 // of all of it, when it was found
	Berth       float32 // how wide of corners it would go, in metres
	Review      int64   // the tick in which it next makes sure of its way
	temper
}

const (
	reviewEvery = 0.5  // s
	sightRange  = 8    // m for which a review makes sure that the way is clear
	turning     = 1    // m from a turn at which it is led in every tick
	drift       = 0.25 // m that a goal must move to need another way

	// slimness times its radius is the disc that looks ahead for an agent, which may be just touching a wall.
	slimness = 0.999
)

// Guide leads on those who need it, and finds ways for as many as the budget allows.
func (s *System) Guide() {
	if len(s.navigators.Groups) == 0 {
		return
	}
	s.navigators.Cut()
	s.count()
	for len(s.waiting) < len(s.navigators.Spans) {
		s.waiting = append(s.waiting, nil)
	}
	s.guide()
	s.serve()
}

// walker is a navigating agent.
type walker struct {
	*System
	*state.Bearing
	*route
	table              *ecs.Table
	row                int
	position, velocity geom.Vec3
	agent              *components.Agent
	radius             float64
}

func (s *System) walker(span *state.Span, row int) walker {
	w, t := s.world, span.Table
	agent := w.Agent.At(t, row)
	return walker{s, w.Bearing.At(t, row), s.route.At(t, row), t, row, *w.Position.At(t, row), *w.Velocity.At(t, row), agent, float64(agent.Radius * slimness)}
}

func (s *System) guideSpan(_ int, _ *formula.Context, span *state.Span) {
	bearings, tick, waiting := s.world.Bearing.Column(span.Table), s.world.Clock.Tick, s.waiting[span.Number][:0]
	for row := span.Start; row < span.End; row++ {
		b := &bearings[row]
		if b.Due > tick || b.Asked <= tick {
			continue
		}
		if b.Leg != state.Planning {
			a := s.walker(span, row)
			if a.follow(); !a.Stale {
				continue
			}
		}
		waiting = append(waiting, int32(row))
	}
	s.waiting[span.Number] = waiting
}

func (a *walker) follow() {
	w := a.world
	reviewing := w.Clock.Tick >= a.Review
	if reviewing {
		a.Review = w.Clock.Tick + max(w.Ticks(reviewEvery), 1)
	}
	if moved := a.Goal.Sub(a.Planned).Len(); a.Leg == state.Underway {
		a.Stale = a.Stale || moved > max(drift, float64(a.Beyond)/10) && reviewing
	} else if moved > drift {
		a.track()
	}
	for a.Next+1 < a.Count && a.passes(reviewing) {
		a.From, a.Next = a.position.Flat(), a.Next+1
	}
	if reviewing {
		a.review()
	}
	a.Stale = a.Stale || !a.Whole && a.Next+2 >= a.Count
	a.steer()
}

// track moves the end of the way with its goal, for as long as that is in sight.
func (a *walker) track() {
	if end, ok := a.level.Snap(a.Goal, a.radius); ok && a.level.Even() && a.clear(end) {
		a.Turns[a.Next].At, a.Planned, a.Lost, a.Leg = end, a.Goal, false, state.Last
	} else {
		a.Stale = true
	}
}

// mark returns the agent's own place at a turn.
func (a *walker) mark(turn *roadmap.Turn) geom.Vec3 {
	return turn.At.Add(turn.Out.Scale(min(a.Berth, turn.Room)).Wide().At(0))
}

// passes reports whether the agent is done with its next turn: it is there, or it is round it and the one after is in sight.
func (a *walker) passes(reviewing bool) bool {
	turn, after := &a.Turns[a.Next], &a.Turns[a.Next+1]
	mark, out := a.mark(turn), turn.Out.Wide()
	offset, onward := a.position.Sub(mark).Flat(), after.At.Sub(mark).Flat()
	distance := offset.Len()
	near := distance < turning+float64(min(a.Berth, turn.Room))
	if !near && !reviewing {
		return false
	}
	// It is round once it is over the line that halves the corner, or outside the line of the next leg.
	halfway, wide := out.Cross(offset)*out.Cross(onward) > 0, onward.Cross(offset)*onward.Cross(out) >= 0
	there := distance < a.radius/4 && math.Abs(mark.Y-a.position.Y) < a.world.Ground.Storey()
	if !halfway && !wide && !there {
		return false
	}
	if past := there || distance < a.lead(turn) && offset.Dot(onward) > 0; !past && !a.level.Even() { // so that it is a shortcut, and must be no dearer
		cost := a.level.Cost(a.position, after.At, a.radius)
		return geom.Finite(cost) && cost <= a.level.Cost(a.position, turn.At, a.radius)+float64(turn.Beyond-after.Beyond)+0.01
	}
	switch {
	case a.clear(after.At):
		return true
	case there && mark != turn.At:
		turn.Room = 0
		return false
	}
	a.Stale = a.Stale || reviewing && near && halfway
	return there
}

// clear reports whether no wall or block is between the agent and a place.
func (a *walker) clear(p geom.Vec3) bool {
	end, clear := a.level.Clear(a.position, p.Flat(), a.radius)
	return clear && math.Abs(end.Y-p.Y) <= a.world.Ground.Storey()
}

// lead returns how far along its way the agent aims. One who is stuck goes right to the turn, in case it is a wall that holds it.
func (a *walker) lead(turn *roadmap.Turn) float64 {
	const seconds = 0.25
	if a.Stuck == patience && a.Insisting == 0 {
		return float64(a.radius / 4)
	}
	return max(float64(a.velocity.Len()*seconds), float64(2*a.radius)+float64(1.5*min(a.Berth, turn.Room)))
}

// steer writes where the agent is to head, and when that must be seen to again.
func (a *walker) steer() {
	w, turn := a.world, &a.Turns[a.Next]
	a.Aim, a.Beyond, a.Due = a.mark(turn), turn.Beyond, a.Review
	distance := a.Aim.Sub(a.position).Flat().Len()
	if a.Next+1 == a.Count {
		if a.Whole {
			a.Leg = max(a.Leg, state.Last)
		}
	} else if ahead := a.lead(turn) - distance; ahead > 0 {
		// It aims along its way and not at the turn, so it neither overshoots nor stops, and a jam at a door presses into it.
		onward := a.Turns[a.Next+1].At.Sub(a.Aim).Flat().Limit(ahead)
		a.Aim, a.Beyond = a.Aim.Add(onward.At(0)), max(a.Beyond-float32(onward.Len()), 0)
	}
	if a.Next+1 < a.Count {
		spare := distance - turning - float64(min(a.Berth, turn.Room))
		a.Due = min(a.Due, w.Clock.Tick+w.Ticks(spare/a.agent.SpeedLimit()))
	}
	if a.Stale {
		a.Due = 0
	}
}
