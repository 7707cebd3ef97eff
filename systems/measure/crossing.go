package measure

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

// crossing counts those who step over a polyline.
type crossing struct {
	world *state.World
	shape *state.Shape
	legs  [][2]geom.Vec3
	// astride is the way that an agent crossed, until it is a radius clear. One that
	// is jostled back before then takes its crossing back, and does not add another.
	astride ecs.Component[int8]
}

const forward, backward = 1, -1

func newCrossing(w *state.World, s *state.Shape) (c *crossing, length float64) {
	c = &crossing{world: w, shape: s}
	for _, line := range s.Mesh.Lines {
		for i := 1; i < len(line); i++ {
			a, b := s.Mesh.Vertices[line[i-1]], s.Mesh.Vertices[line[i]]
			c.legs, length = append(c.legs, [2]geom.Vec3{a, b}), length+b.Sub(a).Flat().Len()
		}
	}
	return c, length
}

func (c *crossing) read(span *state.Span, before []geom.Vec3) (p part) {
	w, box := c.world, c.shape.Bounds
	positions, agents, astride := w.Position.Column(span.Table), w.Agent.Column(span.Table), c.astride.Column(span.Table)
	for row := span.Start; row < span.End && *c.shape.Enabled; row++ {
		from, to := before[row], positions[row]
		if astride[row] != 0 && c.clearOf(from, agents[row].Radius) {
			astride[row] = 0
		}
		if max(from.X, to.X) < box.Min.X || min(from.X, to.X) > box.Max.X || max(from.Z, to.Z) < box.Min.Z || min(from.Z, to.Z) > box.Max.Z {
			continue
		}
		way, change := c.way(from, to), 1.0
		switch {
		case way == 0:
			continue
		case way == -astride[row]:
			way, change, astride[row] = -way, -1, 0
		default:
			astride[row] = way
		}
		if p.sum += change; way == backward {
			p.back += change
		}
	}
	return p
}

// way returns the way in which a step crosses, or 0. A point on a line counts as
// being on one side of it, so a step through a bend crosses just one leg.
func (c *crossing) way(from, to geom.Vec3) (way int8) {
	step := to.Sub(from).Flat()
	for _, leg := range c.legs {
		along := leg[1].Sub(leg[0]).Flat()
		was, is := along.Cross(from.Sub(leg[0]).Flat()) > 0, along.Cross(to.Sub(leg[0]).Flat()) > 0
		a, b := step.Cross(leg[0].Sub(from).Flat()), step.Cross(leg[1].Sub(from).Flat())
		switch {
		case was == is || (a > 0) == (b > 0) || !c.onStorey(to, leg[0].Lerp(leg[1], a/(a-b)).Y):
		case was:
			way += forward
		default:
			way += backward
		}
	}
	return min(max(way, backward), forward)
}

// onStorey reports whether the ground that belongs to a height is that at p.
func (c *crossing) onStorey(p geom.Vec3, y float64) bool {
	half := float64(c.world.Walkable.Height / 2)
	if math.Abs(p.Y-y) < half {
		return true
	}
	foot, _ := c.world.Ground.Drop(geom.Vec3{X: p.X, Y: y, Z: p.Z})
	return math.Abs(foot.Y-p.Y) < half
}

func (c *crossing) clearOf(p geom.Vec3, radius float64) bool {
	for _, leg := range c.legs {
		a, b := leg[0].Flat(), leg[1].Flat()
		if p.Flat().Sub(a).Sub(b.Sub(a).Scale(ground.NearestOn(a, b, p.Flat()))).Len() <= radius {
			return false
		}
	}
	return true
}

func (c *crossing) add(to *Total, tick part) {
	if tick.sum > 0 {
		to.Last = float64(c.world.Clock.Tick+1) / c.world.Rate
		if to.Sum <= 0 {
			to.First = to.Last
		}
	}
	to.Sum, to.Back, to.Weight = to.Sum+tick.sum, to.Back+tick.back, to.Weight+c.world.Dt
}
