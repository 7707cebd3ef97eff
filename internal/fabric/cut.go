package fabric

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// cutter is a cloth with its edges listed.
type cutter struct {
	*geom.Mesh
	beside  map[edge][]int32 // the faces
	next    [][]int32        // by vertex: its neighbours
	around  [][]int32        // by vertex: its faces
	length  float64          // of the mean edge
	severed map[edge]bool
}

// Cut parts the cloth along the edges that are nearest to a knife's lines, and to where its faces
// cross. Each side gets its own copy of the vertices there. It returns how many vertices it added.
func (c *Cloth) Cut(knife *geom.Mesh) int {
	if len(c.Mesh.Faces) == 0 {
		return 0
	}
	k := newCutter(c.Mesh)
	finder := shape.FinderOf(c.Mesh)
	for _, line := range knife.Lines {
		path := k.trace(finder, knife.Vertices, line)
		for i := 1; i < len(path); i++ {
			k.severed[edgeOf(path[i-1], path[i])] = true
		}
	}
	if len(knife.Faces) > 0 {
		k.slice(shape.New(knife))
	}
	whole := len(c.Source)
	faces := make([][]int32, len(k.Faces))
	for i, face := range k.Faces {
		faces[i] = slices.Clone(face)
	}
	for v := range int32(whole) {
		for _, fan := range k.fans(v)[1:] {
			for _, f := range fan {
				faces[f][slices.Index(faces[f], v)] = int32(len(c.Source))
			}
			c.Source, k.Vertices = append(c.Source, c.Source[v]), append(k.Vertices, k.Vertices[v])
		}
	}
	k.Faces = faces
	return len(c.Source) - whole
}

func newCutter(m *geom.Mesh) *cutter {
	n := len(m.Vertices)
	k := &cutter{Mesh: m, beside: map[edge][]int32{}, next: make([][]int32, n), around: make([][]int32, n), severed: map[edge]bool{}}
	for f, face := range m.Faces {
		for i, a := range face {
			b := face[(i+1)%len(face)]
			e := edgeOf(a, b)
			if k.beside[e] == nil {
				k.next[a], k.next[b] = append(k.next[a], b), append(k.next[b], a)
				k.length += m.Vertices[a].Sub(m.Vertices[b]).Len()
			}
			k.beside[e], k.around[a] = append(k.beside[e], int32(f)), append(k.around[a], int32(f))
		}
	}
	k.length /= float64(len(k.beside))
	return k
}

// trace returns the vertices that a line passes nearest to. Where it leaps a gap, two in a row share no edge.
func (k *cutter) trace(finder shape.Finder, points []geom.Vec3, line []int32) (path []int32) {
	const mostSteps = 1 << 16
	for i := 1; i < len(line); i++ {
		from, to := points[line[i-1]], points[line[i]]
		steps := geom.Clamp(math.Ceil(8*to.Sub(from).Len()/k.length), 1, mostSteps)
		for step := 0.0; step <= steps; step++ {
			p := from.Lerp(to, step/steps)
			_, corners, _ := finder.Nearest(p)
			path = k.extend(path, k.nearest(corners[:], p), p)
		}
	}
	return path
}

// nearest returns the first of some vertices that is as near to a point as any.
func (k *cutter) nearest(vertices []int32, p geom.Vec3) int32 {
	far := func(v int32) float64 { return math.Round(k.Vertices[v].Sub(p).Len() / k.length * 1e6) }
	return slices.MinFunc(vertices, func(a, b int32) int { return cmp.Or(cmp.Compare(far(a), far(b)), cmp.Compare(a, b)) })
}

// extend takes a path on to a vertex, by way of the neighbour nearest to p if it must.
func (k *cutter) extend(path []int32, to int32, p geom.Vec3) []int32 {
	const shortestLoop = 4 // a shorter one is a stammer, and would cut a face loose
	recent := max(0, len(path)-shortestLoop)
	if i := slices.Index(path[recent:], to); i >= 0 {
		return path[:recent+i+1]
	}
	if len(path) == 0 {
		return append(path, to)
	}
	last := path[len(path)-1]
	if slices.Contains(k.next[last], to) {
		return append(path, to)
	}
	for _, f := range k.around[last] {
		if i := slices.Index(k.Faces[f], to); i >= 0 {
			return append(path, shortWay(k.Faces[f], slices.Index(k.Faces[f], last), i)...)
		}
	}
	between := slices.DeleteFunc(slices.Clone(k.next[last]), func(v int32) bool { return !slices.Contains(k.next[v], to) })
	if len(between) > 0 {
		path = append(path, k.nearest(between, p))
	}
	return append(path, to)
}

// shortWay returns the corners after one of a face, up to another.
func shortWay(face []int32, from, to int) (way []int32) {
	n, step := len(face), 1
	if 2*((to-from+n)%n) > n {
		step = n - 1
	}
	for from != to {
		from = (from + step) % n
		way = append(way, face[from])
	}
	return way
}

// slice severs the edges whose faces have their middles on either side of a blade.
func (k *cutter) slice(blade *shape.Shape) {
	nudge := geom.Vec3{X: 3, Y: 5, Z: 7}.Scale(1e-6 * k.length) // so that no middle is on the blade
	middle := func(f int32) (sum geom.Vec3) {
		for _, v := range k.Faces[f] {
			sum = sum.Add(k.Vertices[v])
		}
		return sum.Scale(1 / float64(len(k.Faces[f]))).Add(nudge)
	}
	for e, faces := range k.beside {
		from, to := middle(faces[0]), middle(faces[len(faces)-1])
		if way := to.Sub(from); len(faces) > 1 {
			if _, hit := blade.Ray(from, way.Unit(), way.Len()); hit {
				k.severed[e] = true
			}
		}
	}
}

// fans returns the sets of faces round a vertex that still hang together. There is at least one.
func (k *cutter) fans(v int32) (fans [][]int32) {
	if !slices.ContainsFunc(k.next[v], func(u int32) bool { return k.severed[edgeOf(u, v)] }) {
		return k.around[v : v+1]
	}
	for left := slices.Clone(k.around[v]); len(left) > 0; {
		fan := []int32{left[0]}
		for i := 0; i < len(fan); i++ {
			for _, u := range k.next[v] {
				if e := edgeOf(u, v); !k.severed[e] && slices.Contains(k.beside[e], fan[i]) {
					for _, f := range k.beside[e] {
						if !slices.Contains(fan, f) {
							fan = append(fan, f)
						}
					}
				}
			}
		}
		fans, left = append(fans, fan), slices.DeleteFunc(left, func(f int32) bool { return slices.Contains(fan, f) })
	}
	return fans
}
