//go:build amd64 && !purego

package avoid

import "golang.org/x/sys/cpu"

var wide = cpu.X86.HasAVX2

func turn(l *lanes, n int, bodies []body, runs []run) {
	if wide {
		turnAVX2(l, bodies, runs)
	} else {
		turnPlain(l, n, bodies, runs)
	}
}

func gap(l *lanes, n int, bodies []body, runs []run) {
	if wide {
		gapAVX2(l, bodies, runs)
	} else {
		gapPlain(l, n, bodies, runs)
	}
}

func overlap(l *lanes, n int, discs []disc, runs []run) {
	if wide {
		overlapAVX2(l, discs, runs)
	} else {
		overlapPlain(l, n, discs, runs)
	}
}

//go:noescape
func turnAVX2(l *lanes, others []body, runs []run)

//go:noescape
func gapAVX2(l *lanes, others []body, runs []run)

//go:noescape
func overlapAVX2(l *lanes, others []disc, runs []run)
