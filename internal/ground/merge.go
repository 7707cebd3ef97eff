package ground

import (
	"cmp"
	"math"
	"slices"
)

// merge joins the walls that continue or overlap each other in a straight line.
// Lines are compared by rounded numbers; a pair that rounds apart only stays two walls.
func merge(pieces []wall) []wall {
	type placed struct {
		line     [6]float64 // the owner, then the line in space
		from, to float64    // metres along it
		piece    int
	}
	order := make([]placed, len(pieces))
	for i := range pieces {
		w := &pieces[i]
		start := w.a.Sub(pieces[0].a)
		from, climb := start.Dot(w.along), (w.yb-w.ya)/w.length
		order[i] = placed{[6]float64{
			float64(w.owner), math.Round(w.along.X * 1e6), math.Round(w.along.Z * 1e6), math.Round(w.along.Cross(start) * 1e4),
			math.Round(climb * 1e4), math.Round((w.ya - float64(climb*from)) * 1e2),
		}, from, from + w.length, i}
	}
	slices.SortFunc(order, func(a, b placed) int {
		if byLine := slices.Compare(a.line[:], b.line[:]); byLine != 0 {
			return byLine
		}
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.piece, b.piece))
	})

	var walls []wall
	for len(order) > 0 {
		first, last := order[0], order[0]
		for ; len(order) > 0 && order[0].line == first.line && order[0].from <= last.to+3*crack; order = order[1:] {
			if order[0].to > last.to {
				last = order[0]
			}
		}
		walls = append(walls, newWall(pieces[first.piece].end(-1), pieces[last.piece].end(1), pieces[first.piece].owner))
	}
	return walls
}
