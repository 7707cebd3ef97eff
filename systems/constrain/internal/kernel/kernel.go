// Package kernel solves batches of elements, with AVX2 where the processor has it. Package gen has the mathematics.
package kernel

import (
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

//go:generate go run ../gen -out wide_amd64.s

// Kernel works through some batches.
type Kernel = func(*model.Work)

// Kind is the kernels of one kind of element.
type Kind struct {
	model.Layout
	// Start notes the edges, from positions that stand in for Work.Moved, and clears the loads.
	Start Kernel
	// Lean solves plain springs, and Full any law.
	Lean, Full Kernel
}

// The kinds, for this processor.
var (
	Spans     = Kind{model.Span, best.startSpans, best.leanSpans, best.fullSpans}
	Tethers   = Kind{model.Tether, best.startTethers, best.tethers, nil}
	Hinges    = Kind{model.Hinge, best.startHinges, best.leanHinges, best.fullHinges}
	Triangles = Kind{model.Triangle, best.startTriangles, best.leanTriangles, best.fullTriangles}
	Tets      = Kind{model.Tet, best.startTets, best.leanTets, best.fullTets}
)

// Drift begins a substep for as many particles as there are drifts, which is an even number.
func Drift(drifts []model.Drift, moved, before []state.Mote) {
	best.drift(drifts, moved[:len(drifts)], before[:len(drifts)])
}

type set struct {
	startSpans, leanSpans, fullSpans             Kernel
	startTethers, tethers                        Kernel
	startHinges, leanHinges, fullHinges          Kernel
	startTriangles, leanTriangles, fullTriangles Kernel
	startTets, leanTets, fullTets                Kernel

	drift func(drifts []model.Drift, moved, before []state.Mote)
}

func driftPlain(drifts []model.Drift, moved, before []state.Mote) {
	for i, now := range moved {
		step := now.Sub(before[i].Vec).Scale(drifts[i].Keep).Add(drifts[i].Gain)
		before[i], moved[i].Vec = now, now.Add(step)
	}
}

func ifNegative(x, then, otherwise float32) float32 {
	if x < 0 {
		return then
	}
	return otherwise
}
