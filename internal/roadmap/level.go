package roadmap

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/ground"
)

const (
	far  = 1e7  // beyond any ground, in metres
	kerb = 0.05 // a block that is no higher is walked over, m
)

// Level is the ground with all that bears on the way over it. Its queries are safe to call concurrently.
type Level struct {
	Ground *ground.Ground

	walkable  ground.Walkable
	obstacles []geom.Box
	zones     []Zone
	cellSize  float64

	now             Conditions
	changes         []Change
	blocks          collider.Tree
	boxes           []geom.Box
	cheapest        float64 // no metre costs less
	zoned, directed bool    // some zone has a rule; some is one way

	lock sync.Mutex // for what follows
	maps [classes]atomic.Pointer[Map]
	survey
}

// New returns a level with every obstacle on, and no rules, blocks or costs.
func New(g *ground.Ground, walkable ground.Walkable, obstacles []geom.Box, zones []Zone, cellSize float64) *Level {
	l := &Level{Ground: g, walkable: walkable, obstacles: obstacles, zones: zones, cellSize: cellSize}
	l.now = Conditions{Off: make([]bool, len(obstacles)), Rules: slices.Repeat([]Rule{neutral}, len(zones))}
	l.tileLoad = usualLoad
	l.digest()
	return l
}

// Cheapest returns a cost that no metre is under.
func (l *Level) Cheapest() float64 { return l.cheapest }

// Even reports whether every metre costs the same.
func (l *Level) Even() bool { return !l.zoned && len(l.now.Grid.Costs) == 0 }

// Walk returns where a disc ends that goes straight from a to a place in plan, and the cost. That is infinite if it cannot.
func (l *Level) Walk(a geom.Vec3, to geom.Vec2, radius float64) (end geom.Vec3, cost float64) {
	end, cost, _ = l.walk(a, to, radius, true)
	return end, cost
}

// Cost is Walk to a place on one storey.
func (l *Level) Cost(a, b geom.Vec3, radius float64) float64 {
	if end, cost := l.Walk(a, b.Flat(), radius); l.level(end, b) {
		return cost
	}
	return math.Inf(1)
}

// Clear is Walk for a disc that heeds only walls and blocks.
func (l *Level) Clear(a geom.Vec3, to geom.Vec2, radius float64) (end geom.Vec3, clear bool) {
	end, clear = l.Ground.Walk(a, to, radius, l.now.Off)
	return end, clear && !l.blocked(a, to, radius)
}

func (l *Level) level(a, b geom.Vec3) bool { return math.Abs(a.Y-b.Y) <= l.Ground.Storey() }

func (l *Level) walk(a geom.Vec3, to geom.Vec2, radius float64, escape bool) (end geom.Vec3, there, back float64) {
	mean := 1.0
	if grid := &l.now.Grid; len(grid.Costs) > 0 {
		mean = grid.mean(a.Flat().Scale(1/l.cellSize), to.Scale(1/l.cellSize), escape)
	}
	clear := geom.Finite(mean)
	if clear {
		end, clear = l.Clear(a, to, radius)
	}
	if !clear {
		return a, math.Inf(1), math.Inf(1)
	}
	there, back = mean, mean
	if l.zoned {
		there, back = l.throughZones(a, to, mean)
	}
	length := to.Sub(a.Flat()).Len()
	return end, float64(there * length), float64(back * length)
}

// anyBlock reports whether a test holds for a block that may be within a margin of the line from a to b, in plan.
func (l *Level) anyBlock(a, b geom.Vec2, margin float64, holds func(*Block) bool) bool {
	const mitre = 1.1 // an octagon's vertex moves this much further than its sides
	return len(l.now.Blocks) > 0 && l.blocks.Any(
		func(box geom.Box) bool { return Crosses(a, b, box, float64(margin*mitre)) },
		func(i int32) bool { return holds(&l.now.Blocks[i]) })
}

// Crosses reports whether a line meets a box that is grown by a margin, in plan.
func Crosses(a, b geom.Vec2, box geom.Box, margin float64) bool {
	run, half := b.Sub(a).Scale(0.5), box.Max.Flat().Sub(box.Min.Flat()).Scale(0.5)
	apart, extent := a.Add(run).Sub(box.Min.Flat().Add(half)), geom.Vec2{X: math.Abs(run.X), Z: math.Abs(run.Z)}
	half = half.Add(geom.Vec2{X: margin, Z: margin})
	return math.Abs(apart.X) <= half.X+extent.X && math.Abs(apart.Z) <= half.Z+extent.Z &&
		math.Abs(run.Cross(apart)) <= half.Dot(geom.Vec2{X: extent.Z, Z: extent.X})
}

// blocked reports whether a block is in the way. One that the disc already overlaps is not, if it is getting no deeper.
func (l *Level) blocked(a geom.Vec3, b geom.Vec2, radius float64) bool {
	return l.anyBlock(a.Flat(), b, radius, func(block *Block) bool {
		from, to, meets := block.clip(a.Flat(), b, radius)
		if !meets {
			return false
		}
		if from == 0 {
			if out, _ := block.exit(a.Flat()); out.Dot(b.Sub(a.Flat())) >= 0 {
				return false
			}
		}
		middle, _ := l.Ground.Follow(a, a.Flat().Lerp(b, float64((from+to)/2)))
		return l.bars(block, middle.Y)
	})
}

// bars reports whether a block is in the way of those who stand at a height.
func (l *Level) bars(block *Block, y float64) bool {
	return block.High > y+kerb && block.Low < y+l.walkable.Height
}

// Free reports whether a disc can stand at a point of the ground.
func (l *Level) Free(p geom.Vec3, radius float64) bool {
	return l.unblocked(p, radius) && l.Ground.Free(p, radius, l.now.Off)
}

// unblocked reports whether a disc is clear of the blocks, and in no barred cell.
func (l *Level) unblocked(p geom.Vec3, radius float64) bool {
	cell := p.Flat().Scale(1 / l.cellSize)
	if barred(l.now.Grid.At(geom.Int32(math.Floor(cell.X)), geom.Int32(math.Floor(cell.Z)))) {
		return false
	}
	return !l.anyBlock(p.Flat(), p.Flat(), radius, func(block *Block) bool {
		_, beyond := block.exit(p.Flat())
		return beyond < radius && l.bars(block, p.Y)
	})
}

// crossings visits the places on a line where a disc would meet a wall or a block, or come clear of it, with the heights at which it would.
func (l *Level) crossings(a, b geom.Vec2, radius float64, visit func(p geom.Vec2, low, high float64)) {
	l.Ground.Crossings(a, b, radius, l.now.Off, func(p geom.Vec3) { visit(p.Flat(), p.Y-l.Ground.Storey(), p.Y+l.Ground.Storey()) })
	// The tree's order depends on blocks that are far away, and that of a tile's nodes must not.
	for i := range l.now.Blocks {
		if block := &l.now.Blocks[i]; Crosses(a, b, l.boxes[i], float64(2*radius)) {
			if from, to, meets := block.clip(a, b, radius); meets {
				visit(a.Lerp(b, from), block.Low-l.walkable.Height, block.High)
				visit(a.Lerp(b, to), block.Low-l.walkable.Height, block.High)
			}
		}
	}
}

// footholds visits the places at p, between two heights, where a disc can stand.
func (l *Level) footholds(p geom.Vec2, low, high, radius float64, visit func(geom.Vec3)) {
	for q := range l.Ground.Footholds(p, low, high, radius, l.now.Off) {
		if l.unblocked(q, radius) {
			visit(q)
		}
	}
}
