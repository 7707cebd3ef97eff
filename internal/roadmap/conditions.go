package roadmap

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Conditions is all that can change about a level.
type Conditions struct {
	Off    []bool  // by obstacle
	Rules  []Rule  // by zone
	Blocks []Block // in the order of Compare
	Grid   Grid
}

// Block is a piece of a body that stands in the way, or a lump of small ones.
type Block struct {
	Owner uint64
	Part  int32
	Octagon
}

// Compare orders blocks by what they are of.
func (b *Block) Compare(c *Block) int {
	return cmp.Or(cmp.Compare(b.Owner, c.Owner), cmp.Compare(b.Part, c.Part))
}

// Change is a place where the going has changed.
type Change struct {
	geom.Box
	Eased bool // some way may have got cheaper
}

// AppendChanges appends the differences between two conditions, but for those of their grids.
func (l *Level) AppendChanges(changes []Change, old, now *Conditions) []Change {
	for i, box := range l.obstacles {
		if old.Off[i] != now.Off[i] {
			changes = append(changes, Change{box, now.Off[i]})
		}
	}
	for i := range l.zones {
		if old.Rules[i] != now.Rules[i] {
			changes = append(changes, Change{l.zones[i].Bounds, true})
		}
	}
	for was, is := old.Blocks, now.Blocks; len(was)+len(is) > 0; {
		switch {
		case len(was) > 0 && len(is) > 0 && was[0] == is[0]:
			was, is = was[1:], is[1:]
		case len(is) == 0 || len(was) > 0 && was[0].Compare(&is[0]) <= 0:
			changes, was = append(changes, Change{was[0].Bounds(), true}), was[1:]
		default:
			changes, is = append(changes, Change{is[0].Bounds(), false}), is[1:]
		}
	}
	return changes
}

// Update brings the level to some conditions. Each map catches up when it is next asked for. No query may be running.
func (l *Level) Update(now *Conditions) {
	l.changes = l.AppendChanges(l.changes[:0], &l.now, now)
	if grid := &l.now.Grid; grid.Stamp != now.Grid.Stamp {
		l.changes = append(l.changes, Change{Box: grid.differences(&now.Grid).Box(l.cellSize)})
		*grid = Grid{now.Grid.Cells, append(grid.Costs[:0], now.Grid.Costs...), now.Grid.Stamp}
	}
	if len(l.changes) == 0 {
		return
	}
	copy(l.now.Off, now.Off)
	copy(l.now.Rules, now.Rules)
	l.now.Blocks = append(l.now.Blocks[:0], now.Blocks...)
	l.digest()
	for i := range l.maps {
		if m := l.maps[i].Load(); m != nil {
			m.spoil(l.changes)
		}
	}
}

// digest works out what queries need to know of the conditions.
func (l *Level) digest() {
	l.boxes = l.boxes[:0]
	for i := range l.now.Blocks {
		l.boxes = append(l.boxes, l.now.Blocks[i].Bounds())
	}
	l.blocks.Build(l.boxes, 1)

	l.cheapest, l.zoned, l.directed, l.surveyed = 1, false, false, false
	if costs := l.now.Grid.Costs; len(costs) > 0 {
		l.cheapest = min(1, float64(slices.Min(costs)))
	}
	for _, rule := range l.now.Rules {
		l.cheapest *= min(1, rule.Cost)
		l.zoned, l.directed = l.zoned || rule != neutral, l.directed || rule.OneWay != geom.Vec2{}
	}
}
