package roadmap

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/disjoint"
)

// Radii are rounded up to a class. There are eight to an octave, and the usual radius is one of them.
const (
	usualRadius = 0.2
	leastPower  = -4
	classes     = 8 * 20
)

func class(radius float64) (number int, rounded float64) {
	fraction, power := math.Frexp(geom.Clamp(radius/usualRadius*(1-1e-9), 1.0/32, 1<<14))
	sixteenths := math.Ceil(fraction * 16)
	return (power-leastPower)*8 + int(sixteenths) - 8, float64(math.Ldexp(sixteenths, power-4) * usualRadius)
}

// Map is the graph of the ways that discs of one radius can take.
type Map struct {
	level   *Level
	radius  float64
	layout  layout
	tiles   []tile
	current atomic.Bool

	nodes   []node
	members bucket.Lists[int32] // the nodes of each tile, those that it shares included
	edges   bucket.Lists[edge]  // by the node that they lead into
	islands disjoint.Sets       // of the edges that go both ways

	lock   sync.Mutex // for what follows
	fields map[Goal]*Field
	spare  []*Field

	local disjoint.Sets
	last  memory
	walks int // how many have been tried, and not recalled
}

// edge leads into a node.
type edge struct {
	from int32
	cost float32
}

type tile struct {
	placed bool
	nodes  []node // that it owns
	linking
}

// Map returns the map for a radius. The first to ask after a change brings it up to date.
func (l *Level) Map(radius float64) *Map {
	number, rounded := class(radius)
	if m := l.maps[number].Load(); m != nil && m.current.Load() {
		return m
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	m := l.maps[number].Load()
	if m == nil {
		m = &Map{level: l, radius: rounded, fields: map[Goal]*Field{}, last: memory{byPair: map[[2]int32]link{}}}
		l.maps[number].Store(m)
	}
	if !m.current.Load() {
		m.mend()
		m.current.Store(true)
	}
	return m
}

// Size returns about the work of a search through all of it, with its walks to and from the nodes of a tile.
func (m *Map) Size() int {
	return len(m.edges.Items) + nodeWork*len(m.nodes) + walkWork*len(m.nodes)/len(m.tiles)
}

// spoil marks the tiles that some changes touch.
func (m *Map) spoil(changes []Change) {
	m.current.Store(false)
	if m.tiles == nil {
		return
	}
	for _, c := range changes {
		// A change moves nodes as far off as they look for room, and bends of the grid a cell away.
		for number := range m.layout.over(c.Grow(float64(2*(widest+m.reach())) + m.level.cellSize)) {
			m.tiles[number].placed = false
		}
		for number := range m.layout.over(c.Grow(m.layout.overlap() + m.reach())) {
			m.tiles[number].note(c.Box)
		}
	}
}

func (m *Map) mend() {
	l := m.level
	if !l.surveyed {
		l.resurvey()
	}
	if m.layout != l.layout {
		m.relay(l.layout)
	}
	m.nodes = m.nodes[:0]
	for number := range m.tiles {
		t := &m.tiles[number]
		if !t.placed {
			m.place(number)
		}
		m.nodes, t.placed = append(m.nodes, t.nodes...), true
	}
	m.members.Fill(len(m.tiles), func(put func(int, int32)) {
		for i := range m.nodes {
			for number := range m.layout.over(geom.Bound(m.nodes[i].at).Grow(m.layout.overlap())) {
				put(number, int32(i))
			}
		}
	})
	for number := range m.tiles {
		t, members := &m.tiles[number], m.members.Of(number)
		if len(t.changes) > 0 || !slices.EqualFunc(t.members, members, func(at geom.Vec3, i int32) bool { return at == m.nodes[i].at }) {
			m.link(t, members)
		}
	}
	m.join()
	m.forgetFields()
}

// relay takes up another layout. If it has only grown or shrunk, the tiles that stay keep what they know of their walks.
func (m *Map) relay(next layout) {
	tiles := make([]tile, next.tiles())
	for number := 0; number < len(m.tiles) && next.side == m.layout.side; number++ {
		column, row := m.layout.column+number%m.layout.columns-next.column, m.layout.row+number/m.layout.columns-next.row
		if column >= 0 && column < next.columns && row >= 0 && row < next.rows {
			tiles[row*next.columns+column].linking = m.tiles[number].linking
		}
	}
	m.layout, m.tiles = next, tiles
}

// join makes one graph of the tiles' links.
func (m *Map) join() {
	m.edges.Fill(len(m.nodes), func(put func(to int, e edge)) {
		for number := range m.tiles {
			members := m.members.Of(number)
			for _, k := range m.tiles[number].links {
				if k.there <= math.MaxFloat32 {
					put(int(members[k.b]), edge{members[k.a], k.there})
				}
				if k.back <= math.MaxFloat32 {
					put(int(members[k.a]), edge{members[k.b], k.back})
				}
			}
		}
	})

	m.islands.Reset(len(m.nodes))
	for number := range m.tiles {
		members := m.members.Of(number)
		for _, k := range m.tiles[number].links {
			if k.there+k.back <= math.MaxFloat32 {
				m.islands.Join(members[k.a], members[k.b])
			}
		}
	}
	for i := range m.islands {
		m.islands[i] = m.islands.Find(int32(i))
	}
}
