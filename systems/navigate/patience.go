package navigate

import (
	"math"

	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// temper is how an agent is getting on. It is counted in reviews.
type temper struct {
	Left      float32 // of its way, when it last made headway
	Stuck     uint8   // since then
	Insisting uint8   // to go
}

// patience is how many reviews it takes to be stuck.
const patience = 6

var fretting = random.Named("fretting")

// fret has one who is getting nowhere at a corner push on for a moment. In a narrow door, people
// who all give way can hold each other up for ever. Chance sees to it that they do not all push at once.
func (a *walker) fret() {
	const (
		headway = 0.3  // m
		nerve   = 0.25 // the chance in each review after that
		push    = 3
	)
	w, turn, left, course := a.world, &a.Turns[a.Next], a.left(), a.world.Course.At(a.table, a.row)
	if math.Abs(left-float64(a.Left)) > headway {
		a.Left, a.Stuck = float32(left), 0
	}
	a.Stuck, a.Insisting = min(a.Stuck+1, patience), max(a.Insisting, 1)-1
	cornered := a.Next+1 < a.Count && turn.At.Sub(a.position).Len() < turning+a.radius
	if a.Stuck == patience && a.Insisting == 0 && cornered && !a.Lost && course.Detour == 0 && course.Stage == state.Travelling &&
		w.Seed.For(fretting).With(w.Identity.At(a.table, a.row).ID).With(uint64(w.Clock.Tick)).Unit() < nerve {
		a.Insisting = push
	}
	a.Insists = a.Insisting > 0
}

// persevere halts one who is lost once it gets no nearer, and has it try again now and then.
func (a *walker) persevere() {
	const (
		crowdRange = 20 // m from the end within which it may be others who are lost that hold it up
		retry      = 16
	)
	if a.Waited++; a.Waited > 1 && a.left() < crowdRange && a.velocity.Len() < a.agent.PreferredSpeed*state.Stalled {
		a.Leg = state.Halted
	}
	a.Stale = a.Stale || a.Waited >= retry
}

// left returns the cost of the rest of its way.
func (a *walker) left() float64 {
	turn := &a.Turns[a.Next]
	return turn.At.Sub(a.position).Flat().Len() + float64(turn.Beyond)
}
