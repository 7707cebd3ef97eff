//go:build !amd64 || purego

package avoid

type sieve struct{}

func (t *team) turn(bodies []body)   { turnPlain(&t.lanes, t.size, bodies, t.runs) }
func (t *team) gap(bodies []body)    { gapPlain(&t.lanes, t.size, bodies, t.runs) }
func (t *team) overlap(discs []disc) { overlapPlain(&t.lanes, t.size, discs, t.runs) }
