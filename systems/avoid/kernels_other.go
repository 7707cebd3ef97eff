//go:build !amd64 || purego

package avoid

func turn(l *lanes, n int, bodies []body, runs []run)   { turnPlain(l, n, bodies, runs) }
func gap(l *lanes, n int, bodies []body, runs []run)    { gapPlain(l, n, bodies, runs) }
func overlap(l *lanes, n int, discs []disc, runs []run) { overlapPlain(l, n, discs, runs) }
