package avoid

import (
	"math"
	"math/bits"
	"sort"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// The grid is a sorted list of keys, so empty ground costs nothing. A key is a
// size class, a strip along x, and a column within the strip. An agent's
// neighbours are then a few runs of the list: for people, one in each of three strips.
const (
	stripRadii      = 2 + model.SightRadii + 0.01 // a strip's width: just over a walker's reach
	columnsPerStrip = 4                           // to its width
	maxAxisBits     = 18

	buckets         = 30 // of radii, two to a doubling from 2⁻⁸ m
	bucketsPerClass = 3
	unheeded        = buckets // stands for the bucket of one that takes no part in avoidance or contacts
)

type grid struct {
	surveys []survey // by worker
	buckets []uint8  // by ordinal

	origin  geom.Vec2
	classes []class
	classOf [buckets]uint8

	columnBits, stripBits uint

	sorter radix.Sorter // every agent
	items  []radix.Item // those that others heed
}

// class is agents of like size. Each has cells to suit it, so one giant does not coarsen everyone's.
type class struct {
	radius              float64 // the largest
	strip, column       float64 // widths
	perStrip, perColumn float64
}

// survey is what one worker has seen of the crowd.
type survey struct {
	low, high geom.Vec2
	largest   [buckets]float64 // radius
	_         [64]byte         // keeps workers off each other's cache lines
}

// bucket reads a radius's exponent and the top bit of its mantissa.
func bucket(radius float64) int { return int(math.Float64bits(radius)>>51) - 2*(1023-8) }

func (g *grid) begin(agents int) {
	far := geom.Vec2{X: math.MaxFloat32, Z: math.MaxFloat32}
	for i := range g.surveys {
		g.surveys[i] = survey{low: far, high: far.Scale(-1)}
	}
	g.buckets = reuse.Resized(g.buckets, agents)
	g.sorter.Resize(agents)
}

// survey takes in the agents from an ordinal on.
func (g *grid) survey(worker, ordinal int, positions []geom.Vec3, agents []components.Agent) {
	s, buckets := &g.surveys[worker], g.buckets[ordinal:][:len(agents)]
	for i := range positions {
		if p := &positions[i]; p.X < s.low.X || p.X > s.high.X || p.Z < s.low.Z || p.Z > s.high.Z {
			s.span(p.Flat(), p.Flat())
		}
	}
	for i := range agents {
		a, b := &agents[i], unheeded
		if a.Avoidance || a.Collide {
			if b = bucket(a.Radius); a.Radius > s.largest[b] {
				s.largest[b] = a.Radius
			}
		}
		buckets[i] = uint8(b)
	}
}

func (s *survey) span(low, high geom.Vec2) {
	s.low = geom.Vec2{X: min(s.low.X, low.X), Z: min(s.low.Z, low.Z)}
	s.high = geom.Vec2{X: max(s.high.X, high.X), Z: max(s.high.Z, high.Z)}
}

// plan chooses the classes and their cells from the surveys.
func (g *grid) plan() {
	all := &g.surveys[0]
	for i := range g.surveys {
		all.span(g.surveys[i].low, g.surveys[i].high)
		for b, radius := range g.surveys[i].largest {
			all.largest[b] = max(all.largest[b], radius)
		}
	}
	g.origin, g.classes, g.columnBits, g.stripBits = all.low, g.classes[:0], 0, 0
	size := all.high.Sub(all.low)
	finest := max(size.X*columnsPerStrip, size.Z) / (1<<maxAxisBits - 2)
	first := -bucketsPerClass
	for b, radius := range all.largest {
		if radius == 0 {
			continue
		}
		if b >= first+bucketsPerClass {
			first, g.classes = b, append(g.classes, class{})
		}
		strip := max(radius*stripRadii, finest)
		g.classOf[b] = uint8(len(g.classes) - 1)
		g.classes[g.classOf[b]] = class{radius, strip, strip / columnsPerStrip, 1 / strip, columnsPerStrip / strip}
	}
	if len(g.classes) > 0 {
		g.columnBits = uint(bits.Len(uint(size.X * g.classes[0].perColumn)))
		g.stripBits = uint(bits.Len(uint(size.Z * g.classes[0].perStrip)))
	}
}

func (g *grid) key(class, strip, column int) uint64 {
	return (uint64(class)<<(g.stripBits&63)|uint64(strip))<<(g.columnBits&63) | uint64(column)
}

func (g *grid) cell(item radix.Item) (class, strip, column int) {
	key := int(item.Key())
	return key >> (g.columnBits + g.stripBits), key >> g.columnBits & (1<<g.stripBits - 1), key & (1<<g.columnBits - 1)
}

// stripFrom returns an item's strip, counted from the first of a class that is not after its own.
func (g *grid) stripFrom(class int, item radix.Item) int {
	return int(item.Key()>>(g.columnBits&63)) - class<<(g.stripBits&63)
}

// file writes the keys of agents from an ordinal on. Those that nobody heeds go last.
func (g *grid) file(ordinal int, positions []geom.Vec3) {
	items, buckets := g.sorter.Items[ordinal:][:len(positions)], g.buckets[ordinal:][:len(positions)]
	origin, stripKeys := g.origin, 1<<g.columnBits
	for i := 0; i < len(items); {
		// The most are of one size with those before them.
		b, c, first := buckets[i], class{}, g.key(len(g.classes), 0, 0)
		if b != unheeded {
			c, first = g.classes[g.classOf[b]], g.key(int(g.classOf[b]), 0, 0)
		}
		for ; i < len(items) && buckets[i] == b; i++ {
			at := positions[i].Flat().Sub(origin)
			items[i] = radix.New(first+uint64(int(at.Z*c.perStrip)*stripKeys+int(at.X*c.perColumn)), ordinal+i)
		}
	}
}

func (g *grid) sort(pool *parallel.Pool) {
	last := g.key(len(g.classes), 0, 0)
	g.sorter.Sort(pool, last)
	items := g.sorter.Items
	g.items = items[:sort.Search(len(items), func(i int) bool { return items[i].Key() >= last })]
}
