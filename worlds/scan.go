package worlds

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/parallel"
)

type entityBatch = backstage.Batch[Entity, Forms]

// scanner is the scratch for describing entities on all threads.
type scanner struct {
	tables map[*ecs.Table]seenTable
	runs   []seenRun
	desks  []desk // by worker
}

// seenTable is one that holds members of a group.
type seenTable struct {
	group *group
	first int // how many entities come before it
}

type seenRun struct {
	table      *ecs.Table
	start, end int
}

type desk struct {
	batch    entityBatch
	entities [backstage.BareRows]Entity
	ctx      formula.Context
	_        [64]byte // keeps workers off each other's cache lines
}

// survey readies what describing needs: it finds the tables that can be seen, and cuts them into runs.
func (w *World) survey() {
	const runRows = 8 * backstage.BatchRows
	v, seen := &w.view, 0
	if v.runs = v.runs[:0]; v.desks == nil {
		v.desks, v.tables = make([]desk, w.state.Pool.Workers()), map[*ecs.Table]seenTable{}
	}
	w.dyeParticles()
	clear(v.tables)
	for _, g := range w.groups {
		for _, t := range g.Members.Tables() {
			for row := 0; row < t.Len(); row += runRows {
				v.runs = append(v.runs, seenRun{t, row, min(row+runRows, t.Len())})
			}
			v.tables[t], seen = seenTable{g, seen}, seen+t.Len()
		}
	}
}

// scanRun visits the batches of some rows, if they can be seen. A bare one has up to most rows.
func (w *World) scanRun(worker int, run seenRun, most int, visit func(*entityBatch)) {
	s, g, desk := w.state, w.view.tables[run.table].group, &w.view.desks[worker]
	if g == nil {
		return
	}
	act, rows := w.view.animate.Act(run.table, run.start), backstage.BatchRows
	bare := g.look == LookPerson && !g.tinted() && act == Act{Stride: act.Stride} && run.table.Has(w.view.animate.Stride.ID()) && run.table.Has(s.Agent.ID())
	if bare {
		rows = most
	}
	for b, row := &desk.batch, run.start; row < run.end; row += rows {
		b.Forms, b.Group, b.Table, b.Row, b.Worker = forms{w}, int(g.Number), run.table, row, worker
		b.Entities = desk.entities[:min(rows, run.end-row)]
		b.Who, b.Positions, b.Orientations = rowsOf(s.Identity, b), rowsOf(s.Position, b), rowsOf(s.Orientation, b)
		b.Behaviours, b.Agents, b.Strides = rowsOf(s.Behaviour, b), rowsOf(s.Agent, b), rowsOf(w.view.animate.Stride, b)
		if b.Bare, b.Character = bare, nil; b.Strides != nil {
			b.Character = g.cast.Character
		}
		visit(b)
	}
}

// Pool returns the workers that call a visitor.
func (w workings) Pool() *parallel.Pool { return w.state.Pool }

// Scan is Frame and Digests in one pass through memory, for those who need no order. It calls visit with
// every entity, in batches, from all the world's threads at once, and returns the rest of the frame, with no counts of states.
func (w workings) Scan(visit func(*entityBatch)) (rest Frame, hash uint64, parts []Digest) {
	w.survey()
	hash, parts = w.state.Digests(w.state.Pool, func(worker int, t *ecs.Table, start, end int) {
		w.scanRun(worker, seenRun{t, start, end}, backstage.BareRows, visit)
	})
	return w.backdrop(w.uncounted()), hash, parts
}

// Describe fills in a batch's entities.
func (w workings) Describe(b *entityBatch) { w.describe(b) }
