package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Corner is where walls jut into the ground. Shortest ways bend nowhere else.
type Corner struct {
	At     geom.Vec3
	Normal geom.Vec2 // of the wall that ends there
	Turn   float64   // radians by which that turns, against the sense of Perp, to the normal of the wall that begins there
	owner  owner
}

// Off reports whether it is of an obstacle that is switched off.
func (c *Corner) Off(off []bool) bool { return c.owner.among(off) }

// A run of slight corners, as round a pillar, counts as one if that turns and stands out no more than this.
const (
	mostMergedTurn = math.Pi / 4
	mostBulge      = 0.02 // m
)

// Corners returns those of the terrain and of every obstacle.
func (g *Ground) Corners() (corners []Corner) {
	next, turns, follows := make([]int32, len(g.walls)), make([]float64, len(g.walls)), make([]bool, len(g.walls))
	for i := range g.walls {
		if next[i], turns[i] = g.successor(&g.walls[i]); next[i] >= 0 {
			follows[next[i]] = true
		}
	}
	merged := make([]bool, len(g.walls))
	for start := range g.walls {
		if w := &g.walls[start]; !follows[start] {
			corners = append(corners, Corner{w.end(-1), w.along.Perp().Scale(-1), math.Pi, w.owner})
		}
		for i := int32(start); i >= 0 && !merged[i]; i = next[i] {
			w := &g.walls[i]
			c := Corner{w.end(1), w.along.Perp(), turns[i], w.owner}
			if merged[i] = true; c.Turn < 1e-6 {
				continue
			}
			for j := next[i]; j >= 0 && !merged[j] && turns[j] > 0 && c.Turn+turns[j] <= mostMergedTurn; j = next[j] {
				beyond := &g.walls[next[j]]
				meet := w.b.Add(w.along.Scale(beyond.a.Sub(w.b).Cross(beyond.along) / w.along.Cross(beyond.along)))
				chord := beyond.a.Sub(w.b)
				if !(math.Abs(chord.Unit().Cross(meet.Sub(w.b))) <= mostBulge) || chord.Len() > 1 {
					break
				}
				c.At, c.Turn, merged[j], i = meet.At(g.walls[j].nearest(meet).Y), c.Turn+turns[j], true, j
			}
			corners = append(corners, c)
		}
	}
	return corners
}

// successor returns the wall that a hand on w would follow next, and the turn to it. At a loose end it is -1, and half a turn.
func (g *Ground) successor(w *wall) (next int32, turn float64) {
	const joined = 3 * crack
	next, turn = -1, math.Pi
	g.wallIndex.near(disc(w.b, joined), func(items []int32) {
		for _, i := range items {
			v := &g.walls[i]
			if v == w || v.owner != w.owner || v.a.Sub(w.b).Len() > joined || math.Abs(v.ya-w.yb) > g.step {
				continue
			}
			angle := geom.Atan2(v.along.Cross(w.along), v.along.Dot(w.along))
			if angle < 1e-6-math.Pi {
				angle = math.Pi // the other side of a fence
			}
			if next < 0 || angle < turn {
				next, turn = i, angle
			}
		}
	})
	return next, turn
}
