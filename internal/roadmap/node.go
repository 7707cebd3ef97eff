package roadmap

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// margin times the radius is how far a node is from its walls, so that rounding closes no edge.
// A place that is clear by half of it can still be walked to.
const margin, halfMargin = 1.02, 1.01

// node is a place where a way may turn.
type node struct {
	at geom.Vec3
	// before and after are the normals of the two sides that meet at a corner's node. Other nodes have none.
	before, after geom.Vec2
	room          float64 // how far out from a corner's node a crowd may spread
}

// grazes reports whether the line from a point touches the node's corner without cutting into it, within a slack in metres.
func (n *node) grazes(from geom.Vec2, slack float64) bool {
	offset := from.Sub(n.at.Flat())
	before, after := offset.Dot(n.before), offset.Dot(n.after)
	return !(before > slack && after > slack || before < -slack && after < -slack)
}

// widest is the radius of the largest disc that is tried for room at a corner, in metres.
const widest = 2.4

// place makes the nodes that a tile owns: those of the bends that fall in it, and those on its two lower borders.
func (m *Map) place(number int) {
	l, y, t := m.level, &m.layout, &m.tiles[number]
	t.nodes = t.nodes[:0]
	low, high := y.square(number)
	for near := range y.over(geom.Bound(low.At(0), high.At(0)).Grow(m.reach())) {
		for _, i := range l.byTile.Of(near) {
			if b := &l.bends[i]; y.touches(number, geom.Bound(b.at.At(0)).Grow(m.reach())) {
				m.placeBend(b, number)
			}
		}
	}
	column, row := number%y.columns, number/y.columns
	if column > 0 {
		m.placeBorder(t, low, geom.Vec2{X: low.X, Z: high.Z}, row == 0, row == y.rows-1)
	}
	if row > 0 {
		m.placeBorder(t, low, geom.Vec2{X: high.X, Z: low.Z}, column == 0, column == y.columns-1)
	}
}

// reach is the furthest that a node is from its bend.
func (m *Map) reach() float64 { return float64(1.5 * m.radius) }

func (m *Map) placeBend(b *bend, tile int) {
	t := &m.tiles[tile]
	if b.turn == 0 {
		if at := b.at.Add(b.normal.Scale(m.radius * margin)); m.layout.tileAt(at) == tile {
			m.placePlain(t, at, b.low, b.high)
		}
		return
	}
	parts := math.Ceil(b.turn/(math.Pi/2) - 1e-6)
	for part := 0.0; part < parts; part++ {
		turn := b.turn / parts
		normal := b.normal.Turn(float64(-turn * part))
		// A square corner's node stands further out than a disc need, which may close a narrow gap.
		if finer := math.Ceil(turn / (math.Pi / 8)); !m.placeCorner(b, normal, turn, tile) && finer > 1 {
			for i := 0.0; i < finer; i++ {
				m.placeCorner(b, normal.Turn(-turn*i/finer), turn/finer, tile)
			}
		}
	}
}

// placeCorner reports whether there is room for the node of a part of a corner, and adds it if it falls in a tile.
func (m *Map) placeCorner(b *bend, normal geom.Vec2, turn float64, tile int) (fits bool) {
	n := node{before: normal, after: normal.Turn(-turn)}
	out := n.before.Add(n.after).Unit()
	distance := m.radius * margin / out.Dot(normal)
	at := b.at.Add(out.Scale(distance))
	m.level.footholds(at, b.low, b.high, m.radius, func(p geom.Vec3) {
		if fits = true; m.layout.tileAt(at) == tile {
			n.at, n.room = p, max(m.room(b.at.At(p.Y), out)-distance, 0)
			m.tiles[tile].nodes = append(m.tiles[tile].nodes, n)
		}
	})
	return fits
}

// room returns how far out from a corner a crowd may aim: somewhat past the middle of the largest disc that touches it there.
func (m *Map) room(corner geom.Vec3, out geom.Vec2) (room float64) {
	const past = 1.4
	for size := widest / 8.0; size < widest*1.01; size = float64(size * math.Sqrt2) {
		centre, found := m.level.Ground.Follow(corner, corner.Flat().Add(out.Scale(size)))
		if !found || !m.level.Free(centre, size*0.9) {
			break
		}
		room = min(size*past, float64(2*size)-m.radius)
	}
	return room
}

func (m *Map) placePlain(t *tile, at geom.Vec2, low, high float64) {
	m.level.footholds(at, low, high, m.radius, func(p geom.Vec3) {
		if !slices.ContainsFunc(t.nodes, func(n node) bool { return n.at.Sub(p).Len() < 1e-3 }) {
			t.nodes = append(t.nodes, node{at: p})
		}
	})
}

// placeBorder puts nodes at the ends of each stretch of a border that can be crossed, and at
// intervals between. A border that goes on for ever is followed to the end of the ground.
func (m *Map) placeBorder(t *tile, a, b geom.Vec2, first, last bool) {
	l, way := m.level, b.Sub(a).Unit()
	for i := 0.5; i < nodesToABorder; i++ {
		m.placePlain(t, a.Lerp(b, i/nodesToABorder), -far, far)
	}
	if grid := &l.now.Grid; len(grid.Costs) > 0 {
		grid.runs(a.Scale(1/l.cellSize), b.Scale(1/l.cellSize), func(from, to float64, _ float32) bool {
			if to-from < 1 {
				m.placePlain(t, a.Lerp(b, float64((from+to)/2)), -far, far)
			}
			return true
		})
	}
	beyond := geom.Box{}.Grow(far)
	if !l.Ground.Endless() {
		beyond = l.Ground.Bounds()
	}
	if first {
		m.placePlain(t, a.Sub(way.Scale(m.reach())), -far, far)
		a = a.Add(way.Scale(min(beyond.Min.Flat().Sub(a).Dot(way), 0)))
	}
	if last {
		m.placePlain(t, b.Add(way.Scale(m.reach())), -far, far)
		b = b.Add(way.Scale(max(beyond.Max.Flat().Sub(b).Dot(way), 0)))
	}
	l.crossings(a, b, float64(m.radius*margin), func(p geom.Vec2, low, high float64) { m.placePlain(t, p, low, high) })
}
