package weave

import (
	"math"

	"github.com/jostle/jostle/internal/heap"
)

// Reach is how far a point is from a source.
type Reach struct {
	Distance      float64
	Point, Source int32
}

// front is reaches that wait, with the nearest first.
type front struct{ heap.Heap[float64, [2]int32] }

func (f *front) add(r Reach) { f.Push(r.Distance, [2]int32{r.Point, r.Source}) }

func (f *front) take() Reach {
	distance, ends := f.Pop()
	return Reach{distance, ends[0], ends[1]}
}

// Along returns each point's distance from one over the edges, which is infinite if none lead there.
func (n *Net) Along(source int32) []float64 {
	distances := make([]float64, len(n.Points))
	for i := range distances {
		distances[i] = math.Inf(1)
	}
	var waiting front
	for waiting.add(Reach{Point: source}); len(waiting.Heap) > 0; {
		if r := waiting.take(); r.Distance < distances[r.Point] {
			distances[r.Point] = r.Distance
			for _, edge := range n.EdgesAt.At(r.Point) {
				waiting.add(Reach{Distance: r.Distance + n.Length(edge), Point: n.Other(edge, r.Point)})
			}
		}
	}
	return distances
}

// Nearest is how many sources Spread finds for each point.
const Nearest = 2

// Spread returns the nearest sources to each point, with their distances over some triangles and segments.
// A segment is the triangle a, b, b. Where there are too few, the rest have the source -1.
func (n *Net) Spread(sources []int32, cells [][3]int32) [][Nearest]Reach {
	found, cellsAt := make([][Nearest]Reach, len(n.Points)), IndexOf(Index{}, len(n.Points), cells)
	for p := range found {
		for i := range Nearest {
			found[p][i].Source = -1
		}
	}
	// place returns the reach of a source that a point has, or else its first free one, or nil.
	place := func(point, source int32) *Reach {
		for i := range Nearest {
			if r := &found[point][i]; r.Source == source || r.Source < 0 {
				return r
			}
		}
		return nil
	}
	offered := make([][Nearest]Reach, len(n.Points)) // the best that is waiting, by the place that it would take
	var waiting front
	for _, source := range sources {
		waiting.add(Reach{0, source, source})
	}
	for len(waiting.Heap) > 0 {
		r := waiting.take()
		own := place(r.Point, r.Source)
		if own == nil || own.Source >= 0 && own.Distance <= r.Distance*(1+1e-6) {
			continue
		}
		*own = r
		for _, cell := range cellsAt.At(r.Point) {
			for _, next := range cells[cell] {
				known := place(next, r.Source)
				if known == nil || next == r.Point {
					continue
				}
				distance := r.Distance + n.Points[next].Sub(n.Points[r.Point]).Len()
				if c := cells[cell]; c[1] != c[2] {
					if third := place(c[0]+c[1]+c[2]-next-r.Point, r.Source); third != nil && third.Source >= 0 {
						distance = min(distance, n.across(r, *third, next))
					}
				}
				best := &offered[next][0]
				if known != &found[next][0] {
					best = &offered[next][1]
				}
				outbid := best.Source == r.Source && best.Distance > 0 && best.Distance <= distance
				if !outbid && (known.Source < 0 || distance*(1+1e-4) < known.Distance) {
					*best = Reach{distance, next, r.Source}
					waiting.add(*best)
				}
			}
		}
	}
	return found
}

// across returns the distance to a triangle's third corner in a straight line, with the source laid
// in its plane (Novotni and Klein 2002). It is infinite if that line does not come in between the other two.
func (n *Net) across(a, b Reach, to int32) float64 {
	side, tip := n.Points[b.Point].Sub(n.Points[a.Point]), n.Points[to].Sub(n.Points[a.Point])
	length := side.Len()
	tipX, tipY := tip.Dot(side)/length, tip.Cross(side).Len()/length
	x := (float64((a.Distance-b.Distance)*(a.Distance+b.Distance)) + float64(length*length)) / (2 * length)
	y := math.Sqrt(float64((a.Distance - x) * (a.Distance + x)))
	if entry := x + (tipX-x)*y/(y+tipY); !(entry >= 0 && entry <= length) {
		return math.Inf(1)
	}
	return math.Sqrt(float64((tipX-x)*(tipX-x)) + float64((tipY+y)*(tipY+y)))
}
