package avoid

import (
	"math/bits"

	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// team is one worker's batch: up to eight agents that lie together in a strip,
// and the runs of the grid that hold all their neighbours.
type team struct {
	lanes
	sieve
	intents     [width]*state.Intent
	first, size int // in the grid's order
	runs        []run

	hints [8]run   // the runs of the last batch, just after which those of the next most often lie
	_     [64]byte // keeps workers off each other's cache lines
}

// longestTeam keeps a team's differences of position far from wrapping, in metres.
const longestTeam = 8000

// form makes the team of the agents from a rank on, and before an end.
func (t *team) form(g *grid, first, end int) {
	class, strip, column := g.cell(g.items[first])
	last := min(column+int(longestTeam*g.classes[class].perColumn), 1<<g.columnBits-1)
	beyond := radix.New(g.key(class, strip, last)+1, 0)
	t.first, t.size = first, min(width, end-first)
	for g.items[first+t.size-1] >= beyond {
		t.size--
	}
}

// enlist gives each lane its member.
func (t *team) enlist(items []radix.Item) {
	members := items[t.first:][:t.size]
	for i := range width {
		t.Ordinals[i] = int32(members[min(i, len(members)-1)].Index())
	}
}

// horizon is who matters to a team: those whose edge is within sight of a member's
// centre, and those who would touch a member of a radius if both were stretched.
type horizon struct{ sight, radius, stretch float32 }

// to returns how far off the centre of another of a radius may be.
func (h horizon) to(radius float64) float64 {
	seen, touched := float64(h.sight)+radius, float64((float64(h.radius)+radius)*float64(h.stretch))
	if seen > touched {
		return seen
	}
	return touched
}

// scout finds the runs that hold everyone within a horizon.
func (t *team) scout(g *grid, h horizon) {
	class, strip, left := g.cell(g.items[t.first])
	_, _, right := g.cell(g.items[t.first+t.size-1])
	own := &g.classes[class]
	x0, x1 := float64(float64(left)*own.column), float64(float64(right+1)*own.column)
	z0, z1 := float64(float64(strip)*own.strip), float64(float64(strip+1)*own.strip)

	t.runs = t.runs[:0]
	for class := range g.classes {
		c := &g.classes[class]
		margin := h.to(c.radius)
		left, right := within(x0-margin, x1+margin, c.perColumn, g.columnBits)
		strip, top := within(z0-margin, z1+margin, c.perStrip, g.stripBits)
		for strip <= top {
			hint := &t.hints[len(t.runs)%len(t.hints)]
			start := seek(g.items, int(hint.Start), radix.New(g.key(class, strip, left), 0))
			end := seek(g.items, int(hint.End), radix.New(g.key(class, strip, right)+1, 0))
			*hint = run{Start: int32(start), End: int32(end)}
			t.runs = append(t.runs, run{Start: int32(start), End: int32(end)})
			if end == len(g.items) {
				return
			}
			strip++
			// A giant's reach may cover thousands of a small class's strips; skip the empty ones.
			if start == end {
				strip = max(strip, g.stripFrom(class, g.items[end]))
			}
		}
	}
}

// within returns the first and last cell that a stretch of an axis touches.
func within(from, to, perCell float64, bits uint) (first, last int) {
	return max(int(from*perCell), 0), min(int(to*perCell), 1<<(bits&63)-1)
}

// seek returns the place of the first item that is not below a bound. It looks
// from a hint, just after which the place most often is.
func seek(items []radix.Item, hint int, bound radix.Item) int {
	const stride = 32
	low, high := 0, len(items)
	switch {
	case hint > high || hint > 0 && items[hint-1] >= bound:
		high = min(hint, high)
	case hint+stride <= high && items[hint+stride-1] >= bound:
		// Comparing by arithmetic leaves no branch to mispredict.
		near, at := (*[stride]radix.Item)(items[hint:]), uint(0)
		at += 16 * below(near[15], bound)
		at += 8 * below(near[(at+7)%stride], bound)
		at += 4 * below(near[(at+3)%stride], bound)
		at += 2 * below(near[(at+1)%stride], bound)
		return hint + int(at+below(near[at%stride], bound))
	default:
		low = hint
		for step := stride; low+step < high; step *= 2 {
			if items[low+step] >= bound {
				high = low + step
				break
			}
			low += step
		}
	}
	for low < high {
		if middle := (low + high) / 2; items[middle] < bound {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func below(a, b radix.Item) uint {
	_, borrow := bits.Sub64(uint64(a), uint64(b), 0)
	return uint(borrow)
}
