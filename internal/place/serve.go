package place

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/ecs"
)

// pitchRadii is the length of queue that an agent takes up, in its radii [0.6 m].
const pitchRadii = 3

// Serve gives the free slots to the heads of the queues, and moves the rest up.
func (ps *Places) Serve() {
	for _, p := range ps.all {
		if p.Stirred {
			ps.rankNewcomers(p)
			ps.seatHead(p)
			ps.lineUp(p)
			p.Ranked, p.Stirred = p.Waiting, false
		}
	}
}

// rankNewcomers puts the nearest first among those who came in one tick, or they would cross each other's ways.
func (ps *Places) rankNewcomers(p *Place) {
	w := ps.world
	slices.SortStableFunc((*p.queue)[p.Ranked:], func(a, b ecs.Entity) int {
		if a == 0 || b == 0 {
			return cmp.Compare(a, b)
		}
		return cmp.Compare(p.distance(w.PositionIn(w.Locate(a))), p.distance(w.PositionIn(w.Locate(b))))
	})
}

func (ps *Places) seatHead(p *Place) {
	w, queue := ps.world, *p.queue
	for rank := 0; rank < len(queue) && p.slots.free() > 0; rank++ {
		if table, row := w.Locate(queue[rank]); table != nil {
			p.seat(ps.ticket.At(table, row), w.PositionIn(table, row))
			// It had arrived in the queue, and "claimed and arrived" must not hold for that.
			w.Course.At(table, row).Forget()
			queue[rank], p.Waiting = 0, p.Waiting-1
		}
	}
	*p.queue = slices.DeleteFunc(queue, func(e ecs.Entity) bool { return e == 0 })
}

func (ps *Places) lineUp(p *Place) {
	w, along, before := ps.world, 0.0, 0.0
	for rank, e := range *p.queue {
		table, row := w.Locate(e)
		t, pitch := ps.ticket.At(table, row), cmp.Or(p.spacing, float64(w.Agent.At(table, row).Radius*pitchRadii))
		if rank > 0 {
			along += float64((before + pitch) / 2)
		}
		t.Seat, before = int32(rank), pitch
		if p.line != nil {
			t.Spot = p.line.at(along, w.Ground)
		}
	}
}
