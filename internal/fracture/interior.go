package fracture

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// interior draws points inside a solid. It rejects none, so a thin shell costs no
// more than a block.
type interior struct {
	shape        *shape.Shape
	triangles    [][3]int32
	areas        []float64 // the running total, by triangle
	area, volume float64
	width, slack float64
	key          random.Key
	draws        uint64
}

func interiorOf(m *geom.Mesh, key random.Key) *interior {
	in := &interior{shape: shape.New(m), triangles: shape.Triangles(m), volume: volumeOf(m.Vertices, m.Faces), key: key}
	in.width, in.slack = in.shape.Bounds.Size().Len(), 100*slackOf(in.shape.Bounds)
	for _, t := range in.triangles {
		in.area += float64(shape.FaceArea(m.Vertices, t[:]).Len() / 2)
		in.areas = append(in.areas, in.area)
	}
	return in
}

// unit returns the next number in [0, 1).
func (in *interior) unit() float64 {
	in.draws++
	return float64(in.key.With(in.draws).Unit())
}

// direction returns a unit vector, any as likely as another.
func (in *interior) direction() geom.Vec3 {
	y := geom.Lerp(-1, 1, in.unit())
	sin, cos := geom.SinCos(float64(2 * math.Pi * in.unit()))
	return geom.Vec2{X: cos, Z: sin}.Scale(math.Sqrt(1 - float64(y*y))).At(y)
}

// chord is a segment across the inside.
type chord struct {
	from, along geom.Vec3
	length      float64
}

// chord enters anywhere on the surface by the cosine law. Such chords fill a
// solid evenly, as diffuse light does (Santaló 1976).
func (in *interior) chord() chord {
	i, _ := slices.BinarySearch(in.areas, in.unit()*in.area)
	t, vertices := in.triangles[i], in.shape.Mesh.Vertices
	base := vertices[t[1]].Lerp(vertices[t[2]], in.unit())
	inward := shape.FaceArea(vertices, t[:]).Unit().Scale(-1)
	c := chord{from: vertices[t[0]].Lerp(base, math.Sqrt(in.unit())).Add(inward.Scale(in.slack))}
	c.along = inward.Add(in.direction()).Unit()
	if length, hit := in.shape.Ray(c.from, c.along, in.width); hit {
		c.length = length
	}
	return c
}

// points yields n points, spread evenly, or none if no inside can be found.
func (in *interior) points(n int) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		var chords []chord
		for i := 0; i < 64+n/2 && in.area > 0; i++ {
			if c := in.chord(); c.length > 0 {
				chords = append(chords, c)
			}
		}
		for i := range in.comb(len(chords), n, func(i int) float64 { return chords[i].length }) {
			if c := chords[i]; !yield(c.from.Add(c.along.Scale(in.unit() * c.length))) {
				return
			}
		}
	}
}

// comb yields n picks among some items, in proportion to their positive sizes, by
// systematic resampling (Kitagawa 1996).
func (in *interior) comb(items, n int, size func(item int) float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if items == 0 {
			return
		}
		total := 0.0
		for i := range items {
			total += size(i)
		}
		item, passed, offset := 0, size(0), in.unit()
		for pick := range n {
			for tooth := (float64(pick) + offset) / float64(n) * total; passed <= tooth && item < items-1; {
				item++
				passed += size(item)
			}
			if !yield(item) {
				return
			}
		}
	}
}

// step returns a point inside that is about within reach of p. A step that leaves
// the solid is reflected back in, so it goes as far along a sheet as in a block.
func (in *interior) step(p geom.Vec3, reach float64) geom.Vec3 {
	q := p.Add(in.direction().Scale(reach * in.unit()))
	if in.shape.Contains(q) {
		return q
	}
	wall := in.shape.Closest(q)
	inward, overshoot := wall.Sub(q).Unit(), wall.Sub(q).Len()
	if depth, hit := in.shape.Ray(wall.Add(inward.Scale(in.slack)), inward, in.width); hit {
		if q = wall.Add(inward.Scale(math.Mod(overshoot, depth))); in.shape.Contains(q) {
			return q
		}
	}
	return p
}
