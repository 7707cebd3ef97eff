//go:build amd64 && !purego

package avoid

import (
	"math"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/systems/avoid/internal/model"
)

var wide = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// sieve gives each lane a list of just those in its sight. That is about a
// fifth of a team's runs, and the costly arithmetic is then done for no others.
type sieve struct {
	candidates [model.Sieve + 1]body // the last pads the shorter lists
	neighbours []model.Neighbours
}

func (t *team) sift(bodies []body) {
	t.candidates[model.Sieve].Y = float32(math.NaN()) // on nobody's storey
	for i := t.size; i < width; i++ {
		t.Sight[i] = float32(math.NaN()) // an empty lane sees nobody
	}
	t.neighbours = t.neighbours[:0]
	held := 0
	for _, r := range t.runs {
		for rest := bodies[r.Start:r.End]; len(rest) > 0; {
			n := copy(t.candidates[held:model.Sieve], rest)
			rest, held = rest[n:], held+n
			if held == model.Sieve {
				t.deal(held)
				held = 0
			}
		}
	}
	t.deal(held)
}

// deal sifts the candidates that are held, and adds those in sight to the lanes' lists.
func (t *team) deal(held int) {
	had := len(t.neighbours)
	t.neighbours = slices.Grow(t.neighbours, model.Sieve)
	rounds := siftAVX2(&t.lanes, t.candidates[:held], &t.neighbours[:had+1][had])
	t.neighbours = t.neighbours[:had+rounds]
}

func (t *team) turn(bodies []body) {
	if !wide {
		turnPlain(&t.lanes, t.size, bodies, t.runs)
		return
	}
	t.sift(bodies)
	turnAVX2(&t.lanes, t.neighbours)
}

// gap follows turn, whose lists it uses.
func (t *team) gap(bodies []body) {
	if !wide {
		gapPlain(&t.lanes, t.size, bodies, t.runs)
		return
	}
	gapAVX2(&t.lanes, t.neighbours)
}

func (t *team) overlap(discs []disc) {
	if !wide {
		overlapPlain(&t.lanes, t.size, discs, t.runs)
		return
	}
	overlapAVX2(&t.lanes, discs, t.runs)
}

//go:noescape
func siftAVX2(l *lanes, others []body, out *model.Neighbours) int

//go:noescape
func turnAVX2(l *lanes, others []model.Neighbours)

//go:noescape
func gapAVX2(l *lanes, others []model.Neighbours)

//go:noescape
func overlapAVX2(l *lanes, others []disc, runs []run)
