//go:build !amd64 || purego

package avoid

import "github.com/jostle/jostle/internal/radix"

type sieve struct{}

func prefetch[T any]([]radix.Item, int, []T) {}

func (t *team) muster(bodies []body, wills []will) { musterPlain(&t.lanes, bodies, wills) }

func (t *team) turn(items []radix.Item, bodies []body) {
	turnPlain(&t.lanes, t.size, items, bodies, t.runs)
}

func (t *team) head() { headPlain(&t.lanes) }

func (t *team) gap(items []radix.Item, bodies []body) {
	gapPlain(&t.lanes, t.size, items, bodies, t.runs)
}

func (t *team) slow()                            { slowPlain(&t.lanes) }
func (t *team) predict()                         { predictPlain(&t.lanes) }
func (t *team) overlap(discs []disc, runs []run) { overlapPlain(&t.lanes, t.size, discs, runs) }
