//go:build amd64 && !purego

package avoid

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

var wide = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// sieve gives each lane a list of just those in its sight. That is about a
// fifth of a team's runs, and the costly arithmetic is then done for no others.
type sieve struct {
	candidates [model.Sieve + 1]radix.Item // the last pads the shorter lists
	neighbours []model.Neighbours
}

func (t *team) sift(items []radix.Item, bodies []body) {
	t.neighbours = t.neighbours[:0]
	held := 0
	for _, r := range t.runs {
		for rest := items[r.Start:r.End]; len(rest) > 0; {
			n := copy(t.candidates[held:model.Sieve], rest)
			rest, held = rest[n:], held+n
			if held == model.Sieve {
				t.deal(held, bodies)
				held = 0
			}
		}
	}
	t.deal(held, bodies)
}

// deal sifts the candidates that are held, and adds those in sight to the lanes' lists.
func (t *team) deal(held int, bodies []body) {
	had := len(t.neighbours)
	t.neighbours = slices.Grow(t.neighbours, model.Sieve)
	t.candidates[model.Sieve] = radix.New(0, len(bodies)-1) // nobody
	rounds := siftAVX2(&t.lanes, t.candidates[:held], &bodies[0], &t.neighbours[:had+1][had])
	t.neighbours = t.neighbours[:had+rounds]
}

// prefetch asks the cache for what belongs to eight items from a rank on.
// Rows are only roughly in the grid's order, so the processor cannot foresee that.
func prefetch[T any](items []radix.Item, rank int, byOrdinal []T) {
	if rank+width <= len(items) {
		fetch(&items[rank], unsafe.Pointer(&byOrdinal[0]), unsafe.Sizeof(byOrdinal[0]))
	}
}

func (t *team) muster(bodies []body, wills []will) {
	if !wide {
		musterPlain(&t.lanes, bodies, wills)
		return
	}
	musterAVX2(&t.lanes, bodies, wills)
}

func (t *team) turn(items []radix.Item, bodies []body) {
	if !wide {
		turnPlain(&t.lanes, t.size, items, bodies, t.runs)
		return
	}
	t.sift(items, bodies)
	turnAVX2(&t.lanes, t.neighbours)
}

func (t *team) head() {
	if !wide {
		headPlain(&t.lanes)
		return
	}
	headAVX2(&t.lanes)
}

// gap follows turn, whose lists it uses.
func (t *team) gap(items []radix.Item, bodies []body) {
	if !wide {
		gapPlain(&t.lanes, t.size, items, bodies, t.runs)
		return
	}
	gapAVX2(&t.lanes, t.neighbours)
}

func (t *team) slow() {
	if !wide {
		slowPlain(&t.lanes)
		return
	}
	slowAVX2(&t.lanes)
}

func (t *team) predict() {
	if !wide {
		predictPlain(&t.lanes)
		return
	}
	predictAVX2(&t.lanes)
}

func (t *team) overlap(discs []disc, runs []run) {
	if !wide {
		overlapPlain(&t.lanes, t.size, discs, runs)
		return
	}
	overlapAVX2(&t.lanes, discs, runs)
}

//go:noescape
func fetch(items *radix.Item, first unsafe.Pointer, size uintptr)

//go:noescape
func musterAVX2(l *lanes, bodies []body, wills []will)

//go:noescape
func siftAVX2(l *lanes, candidates []radix.Item, bodies *body, out *model.Neighbours) (rounds int)

//go:noescape
func turnAVX2(l *lanes, others []model.Neighbours)

//go:noescape
func headAVX2(l *lanes)

//go:noescape
func gapAVX2(l *lanes, others []model.Neighbours)

//go:noescape
func slowAVX2(l *lanes)

//go:noescape
func predictAVX2(l *lanes)

//go:noescape
func overlapAVX2(l *lanes, others []disc, runs []run)
