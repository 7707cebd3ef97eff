package ground

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// wallsAmong cuts the marks wherever they meet, so that the going is the same
// all along each piece, and then tests each piece at its middle.
func (g *Ground) wallsAmong(marks []mark) []wall {
	x := newIndex(len(marks), coarseCells, func(i int32) patch { return strip(marks[i].a, marks[i].b, 0) })
	seen := make(visits, len(marks))
	var walls []wall
	var cuts []float64
	for i := range marks {
		k := &marks[i]
		if k.kind == seam {
			continue
		}
		cuts = cuts[:0]
		x.near(strip(k.a, k.b, 2*crack), func(others []int32) {
			for _, j := range others {
				// An obstacle's walls must not depend on another, which may be switched off.
				if other := &marks[j]; seen.first(i, j) && (other.owner == ofTerrain || other.owner == k.owner) {
					cuts = g.appendCuts(cuts, k, other)
				}
			}
		})
		slices.Sort(cuts)
		from, shortest := 0.0, crack/k.b.Sub(k.a).Len()
		for _, to := range cuts {
			if to-from > shortest && 1-to > shortest {
				walls = g.appendWalls(walls, k, span{from, to})
				from = to
			}
		}
		walls = g.appendWalls(walls, k, span{from, 1})
	}
	return walls
}

// appendCuts appends the places along k where another mark crosses it, or comes
// near enough to sway the tests on either side.
func (g *Ground) appendCuts(cuts []float64, k, other *mark) []float64 {
	along := k.b.Sub(k.a)
	square := along.Dot(along)
	near := float64(2 * crack * math.Sqrt(square))
	from, to := along.Cross(other.a.Sub(k.a)), along.Cross(other.b.Sub(k.a))
	cutAt := func(p geom.Vec2) {
		if t := p.Sub(k.a).Dot(along) / square; t > 0 && t < 1 && math.Abs(k.on(p).Y-other.on(p).Y) < 2*g.height {
			cuts = append(cuts, t)
		}
	}
	if math.Abs(from) <= near {
		cutAt(other.a)
	}
	if math.Abs(to) <= near {
		cutAt(other.b)
	}
	if min(from, to) < 0 && max(from, to) > 0 && math.Abs(from-to) > near/1000 {
		cutAt(other.a.Lerp(other.b, from/(from-to)))
	}
	return cuts
}

// appendWalls appends a wall for each side from which a piece of a mark stops a walker.
func (g *Ground) appendWalls(walls []wall, k *mark, s span) []wall {
	a, b := k.on(k.a.Lerp(k.b, s.from)), k.on(k.a.Lerp(k.b, s.to))
	middle, aside := a.Lerp(b, 0.5), k.b.Sub(k.a).Unit().Perp().Scale(crack)
	left, right := middle.Flat().Add(aside), middle.Flat().Sub(aside)
	fromLeft, fromRight := g.standsOn(k, left), false
	switch {
	case k.kind == shadow:
		fromRight = g.standsOn(k, right)
	case fromLeft:
		fromLeft = g.bars(k.owner, right, middle.Y)
	default: // there is no room on this floor, so nobody may step onto it
		height, stands := g.stepTo(right, middle.Y, k.owner)
		fromRight = stands && g.bars(k.owner, left, height)
	}
	if fromLeft {
		walls = append(walls, newWall(a, b, k.owner))
	}
	if fromRight {
		walls = append(walls, newWall(b, a, k.owner))
	}
	return walls
}

// standsOn reports whether a walker can be at p on the mark's floor, or one that continues it.
func (g *Ground) standsOn(k *mark, p geom.Vec2) bool {
	at := k.on(p)
	_, found := g.floorAt(p, at.Y, flush)
	return found && g.roomAt(at, k.owner.is)
}

// stepTo returns the height at p of a walker who steps there from height y
// beside it, and whether the terrain and one owner let it.
func (g *Ground) stepTo(p geom.Vec2, y float64, o owner) (height float64, ok bool) {
	height, ok = g.floorAt(p, y, g.step+2*crack)
	return height, ok && g.roomAt(p.At(height), o.is)
}

// bars reports whether it is this owner that keeps a walker at height y from stepping to p.
func (g *Ground) bars(o owner, p geom.Vec2, y float64) bool {
	if _, ok := g.stepTo(p, y, o); ok || o == ofTerrain {
		return !ok
	}
	_, okWithout := g.stepTo(p, y, ofTerrain)
	return okWithout
}
