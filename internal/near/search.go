package near

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

func squared(a, b geom.Vec3) float64 { return a.Sub(b).Dot(a.Sub(b)) }

// gap returns the squared distance from p to the nearest place in the cell.
func (c *cell) gap(p geom.Vec3) float64 {
	x := outside(p.X, c.bounds.Min.X, c.bounds.Max.X)
	y := outside(p.Y, c.bounds.Min.Y, c.bounds.Max.Y)
	z := outside(p.Z, c.bounds.Min.Z, c.bounds.Max.Z)
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// outside is max(low - x, x - high, 0), with no branch to mispredict.
func outside(x, low, high float64) float64 {
	below, above := low-x, x-high
	return float64((below + math.Abs(below) + (above + math.Abs(above))) / 2)
}

// span returns the squared distance from p to the farthest place in the cell.
func (c *cell) span(p geom.Vec3) float64 {
	low, high := p.Sub(c.bounds.Min), c.bounds.Max.Sub(p)
	far := geom.Vec3{X: max(low.X, high.X), Y: max(low.Y, high.Y), Z: max(low.Z, high.Z)}
	return far.Dot(far)
}

// Nearest returns the point nearest to p that is not an entity's own, or nil.
func (x *Index) Nearest(p geom.Vec3, except ecs.Entity) *Point {
	if len(x.cells) == 0 || !p.Finite() {
		return nil
	}
	if found := x.few.nearest(p, except); found != nil {
		return found
	}
	return x.descend(p, except)
}

func (x *Index) descend(p geom.Vec3, except ecs.Entity) *Point {
	type visit struct {
		cell int32
		gap  float64
	}
	var best *Point
	least, lowest := math.Inf(1), uint64(math.MaxUint64)
	// Heeding the id too spares a search of a whole heap of points that tie.
	promising := func(v visit) bool {
		return v.gap < least || v.gap == least && x.cells[v.cell].lowestID < lowest
	}
	var stack [maxDepth + 1]visit
	for top := 1; top > 0; {
		top--
		next := stack[top]
		for promising(next) && x.cells[next.cell].second != 0 {
			first, second := next.cell+1, x.cells[next.cell].second
			near, far := visit{first, x.cells[first].gap(p)}, visit{second, x.cells[second].gap(p)}
			if far.gap < near.gap {
				near, far = far, near
			}
			next, stack[top] = near, far
			top++
		}
		if !promising(next) {
			continue
		}
		for i, end := x.cells[next.cell].start, x.cells[next.cell].end; i < end; i++ {
			q := &x.points[i]
			if d := squared(p, q.At); (d < least || d == least && q.ID < lowest) && q.Entity != except {
				best, least, lowest = q, d, q.ID
			}
		}
	}
	return best
}

// walk calls enter for each cell that it reaches, and goes within those for which that holds.
func (x *Index) walk(enter func(*cell) bool) {
	var stack [maxDepth + 1]int32
	for top := min(len(x.cells), 1); top > 0; {
		top--
		for at := stack[top]; enter(&x.cells[at]) && x.cells[at].second != 0; at++ {
			stack[top] = x.cells[at].second
			top++
		}
	}
}

// Count returns how many points are within a radius of p.
func (x *Index) Count(p geom.Vec3, radius float64) (n int) {
	limit := radius * math.Abs(radius)
	x.walk(func(c *cell) bool {
		switch {
		case !(c.gap(p) <= limit):
		case c.second == 0:
			for i := c.start; i < c.end; i++ {
				if squared(p, x.points[i].At) <= limit {
					n++
				}
			}
		case c.span(p) <= limit:
			n += int(c.end - c.start)
		default:
			return true
		}
		return false
	})
	return n
}

// Within visits the points within a radius of p, until visit returns false.
func (x *Index) Within(p geom.Vec3, radius float64, visit func(*Point) bool) {
	limit, more := radius*math.Abs(radius), true
	x.walk(func(c *cell) bool {
		if !more || !(c.gap(p) <= limit) {
			return false
		}
		for i := c.start; c.second == 0 && more && i < c.end; i++ {
			more = squared(p, x.points[i].At) > limit || visit(&x.points[i])
		}
		return true
	})
}

// Inside visits the points in a box.
func (x *Index) Inside(box geom.Box, visit func(*Point)) {
	x.walk(func(c *cell) bool {
		if !c.bounds.Overlaps(box) {
			return false
		}
		for i := c.start; c.second == 0 && i < c.end; i++ {
			if box.Contains(x.points[i].At) {
				visit(&x.points[i])
			}
		}
		return true
	})
}
