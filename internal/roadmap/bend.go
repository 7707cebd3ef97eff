package roadmap

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/ground"
)

// bend is a place by which a cheapest way may turn, whatever the walker's radius.
type bend struct {
	at        geom.Vec2
	low, high float64 // between which the ground by it lies
	// At a corner, normal and turn are as ground.Corner has them. Where the cost changes, turn
	// is 0, and normal points to the cheaper side.
	normal geom.Vec2
	turn   float64
}

// survey is the bends of a level as it is now, by tile.
type survey struct {
	surveyed bool
	corners  []ground.Corner // nil until they are first needed
	bends    []bend
	layout   layout
	byTile   bucket.Lists[int32]
	loads    []int32
	tileLoad int64
}

// resurvey lists the bends, and lays the tiles out to suit them.
func (l *Level) resurvey() {
	if l.corners == nil {
		l.corners = append([]ground.Corner{}, l.Ground.Corners()...)
	}
	l.bends, l.surveyed = l.bends[:0], true
	for i := range l.corners {
		if c := &l.corners[i]; !c.Off(l.now.Off) {
			l.bends = append(l.bends, bend{c.At.Flat(), c.At.Y - l.Ground.Storey(), c.At.Y + l.Ground.Storey(), c.Normal, c.Turn})
		}
	}
	for i := range l.now.Blocks {
		b := &l.now.Blocks[i]
		normals := b.normals()
		for side, v := range b.vertices(0) {
			l.bends = append(l.bends, bend{v, b.Low - l.walkable.Height, b.High, normals[(side+1)%8], math.Pi / 4})
		}
	}
	for i, rule := range l.now.Rules {
		if rule != neutral {
			l.surveyZone(&l.zones[i], rule)
		}
	}
	l.surveyGrid()
	l.layout = l.lay()
	l.byTile.Fill(l.layout.tiles(), func(put func(int, int32)) {
		for i := range l.bends {
			put(l.layout.tileAt(l.bends[i].at), int32(i))
		}
	})
}

// surveyZone adds bends along a zone's border, where ways are refracted, and round it.
func (l *Level) surveyZone(z *Zone, rule Rule) {
	const spacing, most = 1.5, 8 // m, and to a side
	low, high, outward := z.Bounds.Min.Y-l.Ground.Storey(), z.Bounds.Max.Y+l.Ground.Storey(), math.Copysign(1, rule.Cost-1)
	add := func(at, normal geom.Vec2) {
		l.bends = append(l.bends, bend{at: at, low: low, high: high, normal: normal.Scale(outward)})
		if rule.Cost < 1 && rule.OneWay != (geom.Vec2{}) { // some must go round it
			l.bends = append(l.bends, bend{at: at, low: low, high: high, normal: normal})
		}
	}
	vertices, normals := z.outline.vertices(0), z.outline.normals()
	for i, to := range vertices {
		from := vertices[(i+7)%8]
		if length := to.Sub(from).Len(); length < 0.01 {
			add(to, normals[i].Scale(math.Sqrt2))
		} else {
			parts := math.Ceil(min(length/spacing, most))
			for part := 0.0; part <= parts; part++ {
				add(from.Lerp(to, part/parts), normals[i])
			}
		}
	}
	if !z.Shape.Convex {
		l.surveyHollows(z, add)
	}
}

// surveyHollows finds, on a lattice, the parts of a zone's border that are within its outline.
func (l *Level) surveyHollows(z *Zone, add func(at, outward geom.Vec2)) {
	const lines, halvings = 16, 6
	holds := func(p geom.Vec2) (held bool) {
		for q := range l.Ground.Footholds(p, z.Bounds.Min.Y, z.Bounds.Max.Y, 0, nil) {
			held = held || z.Holds(q)
		}
		return held
	}
	step := z.Bounds.Size().Flat().Scale(1.0 / lines)
	for i := range lines * lines {
		p := z.Bounds.Min.Flat().Add(geom.Vec2{X: float64(step.X * (float64(i%lines) + 0.5)), Z: float64(step.Z * (float64(i/lines) + 0.5))})
		if !holds(p) {
			continue
		}
		for _, way := range [4]geom.Vec2{{X: step.X}, {X: -step.X}, {Z: step.Z}, {Z: -step.Z}} {
			in, out := p, p.Add(way)
			if _, beyond := z.outline.exit(out); beyond >= 0 || holds(out) {
				continue
			}
			for range halvings {
				if middle := in.Lerp(out, 0.5); holds(middle) {
					in = middle
				} else {
					out = middle
				}
			}
			add(out, way.Unit())
		}
	}
}

// surveyGrid adds bends where the borders between costs turn or meet, and now and then along a straight one.
func (l *Level) surveyGrid() {
	const every = 4 // cells
	g := &l.now.Grid
	for y := g.Y; y <= g.Y+g.Rows && g.Len() > 0; y++ {
		for x := g.X; x <= g.X+g.Columns; x++ {
			round := [4]float32{g.At(x-1, y-1), g.At(x, y-1), g.At(x-1, y), g.At(x, y)} // cells i and 3 - i are opposite
			cheapest, dearest := min(round[0], round[1], round[2], round[3]), max(round[0], round[1], round[2], round[3])
			straight := round[0] == round[1] && round[2] == round[3] || round[0] == round[2] && round[1] == round[3]
			if cheapest == dearest || straight && (barred(dearest) || (x+y)%every != 0) {
				continue
			}
			best := slices.Index(round[:], cheapest)
			for i, cost := range round {
				if cost == cheapest && round[3-i] > round[3-best] {
					best = i
				}
			}
			for i, cost := range round {
				juts := round[3-i] > max(round[i^1], round[i^2])
				if i == best || juts && barred(round[3-i]) && !barred(cost) {
					into := geom.Vec2{X: float64(i%2*2 - 1), Z: float64(i/2*2 - 1)}.Scale(min(1, l.cellSize))
					l.bends = append(l.bends, bend{at: geom.Vec2{X: float64(x), Z: float64(y)}.Scale(l.cellSize), low: -far, high: far, normal: into})
				}
			}
		}
	}
}
