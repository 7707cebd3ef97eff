package weave

// Trio is up to three segments among three points. Side i joins corner i to the next, and is -1 if it is missing.
// With only one side, the last corner repeats the first.
type Trio struct{ Corners, Sides [3]int32 }

// Trios puts each segment in one: in a triangle where it finds one, and else with a neighbour, and else alone.
func Trios(points int, segments [][2]int32) []Trio {
	c := coverer{Net{Edges: segments, EdgesAt: IndexOf(Index{}, points, segments)}, make([]bool, len(segments))}
	trios := make([]Trio, 0, len(segments)/3)
	for _, find := range [...]func(segment int32) (Trio, bool){c.triangle, c.pair} {
		for segment := range int32(len(segments)) {
			if c.taken[segment] {
				continue
			}
			if trio, found := find(segment); found {
				trios = append(trios, trio)
				c.take(trio)
			}
		}
	}
	return trios
}

type coverer struct {
	Net
	taken []bool
}

func (c *coverer) take(trio Trio) {
	for _, side := range trio.Sides {
		if side >= 0 {
			c.taken[side] = true
		}
	}
}

// tried returns the segments at a point that are worth trying. At a hub, all would take the square of their number.
func (c *coverer) tried(point int32) []int32 {
	const most = 16
	all := c.EdgesAt.At(point)
	return all[:min(len(all), most)]
}

// leadsOn reports whether a free segment goes from b to a third point.
func (c *coverer) leadsOn(segment, a, b int32) bool {
	return !c.taken[segment] && a != b && c.Other(segment, b) != a && c.Other(segment, b) != b
}

func (c *coverer) triangle(first int32) (Trio, bool) {
	a, b := c.Edges[first][0], c.Edges[first][1]
	for _, second := range c.tried(b) {
		if !c.leadsOn(second, a, b) {
			continue
		}
		for _, third := range c.tried(a) {
			if tip := c.Other(second, b); !c.taken[third] && c.Other(third, a) == tip {
				return Trio{[3]int32{a, b, tip}, [3]int32{first, second, third}}, true
			}
		}
	}
	return Trio{}, false
}

// pair always succeeds, since a segment may stand alone.
func (c *coverer) pair(first int32) (Trio, bool) {
	a, b := c.Edges[first][0], c.Edges[first][1]
	for range 2 {
		for _, second := range c.tried(b) {
			if c.leadsOn(second, a, b) {
				return Trio{[3]int32{a, b, c.Other(second, b)}, [3]int32{first, second, -1}}, true
			}
		}
		a, b = b, a
	}
	return Trio{[3]int32{a, b, a}, [3]int32{first, -1, -1}}, true
}
