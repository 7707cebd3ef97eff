package constrain

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/batch"
	"github.com/jostle/jostle/systems/constrain/internal/kernel"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// schedule is the order in which a substep takes the batches of all things.
type schedule struct {
	elements *state.Sweep
	stages   [][]task // those of one stage share no particle
	stage    []task   // the one in hand

	start, solve func(worker, part int)
	record       func()
}

// task is a block, and the kernels for it.
type task struct {
	model.Work
	start, solve kernel.Kernel
}

func (s *System) bindSchedule() {
	s.elements = s.w.NewSweep()
	s.record = s.elements.Job(s.recordSpan)
	s.solve = func(_, part int) { s.stage[part].solve(&s.stage[part].Work) }
	s.start = func(_, part int) {
		t := &s.stage[part]
		t.Moved, t.Before = s.spots, s.w.Motes.Before
		t.start(&t.Work)
		t.Moved = s.w.Motes.Moved
	}
}

// listStages lines up each thing's tethers, its bends, and then its stretches.
func (s *System) listStages() {
	for i := range s.stages {
		s.stages[i] = s.stages[i][:0]
	}
	for _, t := range s.things {
		if !t.Present() {
			continue
		}
		first := 0
		if t.moor(); t.tethers.store != nil {
			first = s.addStages(first, t.tethers.store, &kernel.Tethers, false, nil)
		}
		for i := len(t.families) - 1; i >= 0; i-- {
			if f := t.families[i]; f.Enabled && f.store != nil {
				first = s.addStages(first, f.store, &f.kind.Kind, f.full, f)
			}
		}
	}
	s.runStages(s.start)
}

// addStages adds a store's blocks to the stages from one on, and returns the stage after them.
// If it is a family's, those that hold only copies yet to be made are left out.
func (s *System) addStages(first int, store *batch.Store, k *kernel.Kind, full bool, of *family) (next int) {
	solve, next := k.Lean, first
	if full {
		solve = k.Full
	}
	for i, block := range store.Blocks {
		if next = first + block.Colour + 1; next > len(s.stages) {
			s.stages = append(s.stages, nil)
		}
		if of == nil || of.firsts[i] < int32(of.thing.Made) {
			s.stages[next-1] = append(s.stages[next-1], task{store.Work(block), k.Start, solve})
		}
	}
	return next
}

func (s *System) solveStages() { s.runStages(s.solve) }

func (s *System) runStages(job func(worker, part int)) {
	for _, s.stage = range s.stages {
		s.w.Pool.Run(len(s.stage), job)
	}
}

// perLoad turns the sum of a tick's pushes into the mean force.
func (s *System) perLoad() float64 { return 1 / (s.step * s.w.Dt) }

// recordElements gives each element its stress, and puts it among its particles.
func (s *System) recordElements() {
	s.elements.Cut()
	s.record()
}

func (s *System) recordSpan(_ int, _ *formula.Context, span *state.Span) {
	w, f := s.w, s.homes[span.Group.Number].family
	if !f.active() {
		return
	}
	who, stresses := w.Identity.Column(span.Table)[span.Start:span.End], s.stress.Column(span.Table)[span.Start:span.End]
	positions, velocities := w.Position.Column(span.Table)[span.Start:span.End], w.Velocity.Column(span.Table)[span.Start:span.End]
	f.readStresses(who, stresses)
	f.placeAmong(who, positions, velocities)
	if f.kind == &tets {
		for row, turns := 0, w.Orientation.Column(span.Table)[span.Start:]; row < len(who); row++ {
			turns[row] = f.turns[who[row].Index].wide()
		}
	}
}

func (f *family) readStresses(who []components.Identity, stresses []float32) {
	perLoad, stresses := float32(f.thing.s.perLoad()), stresses[:len(who)]
	if f.store == nil {
		for row := range who {
			stresses[row] = float32(f.springs[who[row].Index].load) * perLoad
		}
		return
	}
	loads, outlets := f.store.Column(model.Load), f.outlets
	for row := range who {
		out := outlets[who[row].Index]
		stresses[row] = loads.At(out.seat) * perLoad * out.perSection
	}
}

// placeAmong puts elements at the middle of their particles. A cloth has six spans for each of those, so they have a loop of their own.
func (f *family) placeAmong(who []components.Identity, positions, velocities []geom.Vec3) {
	at, corners, count, rate := f.thing.s.w.Motes.Start[f.thing.First:], f.corners, f.kind.Corners, f.thing.s.w.Rate
	positions, velocities = positions[:len(who)], velocities[:len(who)]
	if count == 2 {
		for row := range who {
			c := &corners[who[row].Index]
			middle := at[c[0]].Add(at[c[1]]).Scale(0.5)
			velocities[row] = middle.Sub(positions[row]).Scale(rate)
			positions[row] = middle
		}
		return
	}
	share := 1 / float64(count)
	for row := range who {
		c := &corners[who[row].Index]
		sum := at[c[0]].Add(at[c[1]]).Add(at[c[2]])
		if count == 4 {
			sum = sum.Add(at[c[3]])
		}
		middle := sum.Scale(share)
		velocities[row] = middle.Sub(positions[row]).Scale(rate)
		positions[row] = middle
	}
}
