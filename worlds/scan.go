package worlds

import (
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/formula"
)

const (
	batchRows     = 128 // few enough entities to stay in the nearest cache
	batchesAtOnce = 8
)

type entityBatch = backstage.Batch[Entity, Forms]

// scanner is the scratch of Scan.
type scanner struct {
	batches []entityBatch
	desks   []desk // by worker
}

type desk struct {
	entities [batchRows]Entity
	ctx      formula.Context
}

// Scan is a faster Frame, for those who need no order. It calls visit with every entity,
// in batches, from all the world's threads at once, and returns the rest of the frame.
func (w workings) Scan(visit func(*entityBatch)) Frame {
	v, pool, seen := &w.view, w.state.Pool, 0
	if v.batches = v.batches[:0]; v.desks == nil {
		v.desks = make([]desk, pool.Workers())
	}
	for _, g := range w.groups {
		for _, t := range g.Members.Tables() {
			for row := 0; row < t.Len(); row += batchRows {
				v.batches = append(v.batches, entityBatch{Forms: forms{w.World}, Group: int(g.Number), Table: t, Row: row, First: seen + row})
			}
			seen += t.Len()
		}
	}
	pool.Run((len(v.batches)+batchesAtOnce-1)/batchesAtOnce, func(worker, part int) {
		for i := part * batchesAtOnce; i < min((part+1)*batchesAtOnce, len(v.batches)); i++ {
			b, desk := &v.batches[i], &v.desks[worker]
			b.Worker, b.Entities = worker, desk.entities[:min(batchRows, b.Table.Len()-b.Row)]
			w.describe(*b, &desk.ctx)
			visit(b)
		}
	})
	return w.backdrop()
}
