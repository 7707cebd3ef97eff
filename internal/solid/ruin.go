package solid

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/fracture"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// Ruin is a solid cut into chunks, and those into fragments. All share its frame.
type Ruin struct {
	Chunks    []Chunk
	Fragments []Fragment // chunk by chunk
	mass.Properties
}

// Chunk is the fragments from First up to End.
type Chunk struct {
	Source     int // its place among the solids that were shattered, of which the thinnest are dropped
	First, End int32
	mass.Properties
	Collider *collider.Shape // a compound of their hulls
	Owners   []int32         // by its part: the fragment
}

// Fragment is one piece of a chunk.
type Fragment struct {
	Model
	Chunk   int32
	Partner int32   // or -1
	Apart   float64 // from that, at the start
	Part    int32   // the first of its own in its chunk's collider
}

// Cracks returns what gives the distance from a point to the nearest cut between chunks.
func Cracks(chunks []fracture.Solid) func(geom.Vec3) float64 {
	cuts := sync.OnceValue(func() *shape.Shape {
		all := new(geom.Mesh)
		for _, chunk := range chunks {
			for f, face := range chunk.Mesh.Faces {
				// Ready-cut chunks do not say which faces are cuts, so there all count.
				if chunk.Inner == nil && len(chunks) > 1 || chunk.Inner != nil && chunk.Inner[f] {
					var own []int32
					for _, v := range face {
						own, all.Vertices = append(own, int32(len(all.Vertices))), append(all.Vertices, chunk.Mesh.Vertices[v])
					}
					all.Faces = append(all.Faces, own)
				}
			}
		}
		return shape.New(all)
	})
	return func(p geom.Vec3) float64 {
		if len(cuts().Mesh.Faces) == 0 {
			return math.Inf(1)
		}
		return cuts().Closest(p).Sub(p).Len()
	}
}

// Shatter cuts chunks into about n fragments in all, as densely as a weight says. That may be nil.
func Shatter(chunks []fracture.Solid, n int, weight func(geom.Vec3) float64, key random.Key, pool *parallel.Pool) (*Ruin, error) {
	shares, err := apportion(chunks, n, weight, key)
	if err != nil {
		return nil, err
	}
	r := new(Ruin)
	for i, chunk := range chunks {
		pieces := []fracture.Piece{{Solid: chunk}}
		if shares[i] > 1 {
			sites, err := fracture.Sites(chunk, shares[i], weight, key.With(uint64(i)))
			if err != nil {
				return nil, err
			}
			pieces = fracture.Cut(chunk, sites, pool)
		}
		r.addChunk(i, pieces, pool)
	}
	if len(r.Fragments) == 0 {
		return nil, errors.New("no piece of it is thick enough to be a body")
	}
	whole := mass.Sum{About: r.Chunks[0].Centre}
	for _, chunk := range r.Chunks {
		whole.Add(chunk.Properties)
	}
	r.Properties = whole.Total()
	return r, nil
}

// apportion shares n among chunks by their weighted volumes. Each gets at least one.
func apportion(chunks []fracture.Solid, n int, weight func(geom.Vec3) float64, key random.Key) ([]int, error) {
	claims, total := make([]float64, len(chunks)), 0.0
	for i, chunk := range chunks {
		claims[i] = mass.OfMesh(chunk.Mesh).Volume
		if weight != nil {
			const samples = 256
			points, _ := fracture.Sites(chunk, samples, nil, key.With(uint64(i))) // with none, it claims nothing
			sum := 0.0
			for _, p := range points {
				sum += geom.Clamp(weight(p), 0, math.MaxFloat32)
			}
			claims[i] = float64(claims[i] * sum / samples)
		}
		total += claims[i]
	}
	if !(total > 0) {
		return nil, errors.New("its weight is nowhere above 0")
	}
	shares, given, sum, spare := make([]int, len(chunks)), 0, 0.0, float64(max(n-len(chunks), 0))
	for i, claim := range claims {
		sum += claim
		due := int(math.Round(sum / total * spare))
		shares[i], given = 1+due-given, due
	}
	return shares, nil
}

func (r *Ruin) addChunk(source int, pieces []fracture.Piece, pool *parallel.Pool) {
	const batch parallel.Grain = 64
	made := make([]Fragment, len(pieces))
	pool.Run(batch.Parts(len(pieces)), func(_, part int) {
		for i, end := batch.Span(part, len(pieces)); i < end; i++ {
			made[i].Model, _ = ofHulls(pieces[i].Solid, fracture.ConvexParts(pieces[i].Solid, hullsOfFragment))
		}
	})
	// What is too thin to have a hull has no volume to speak of.
	made = slices.DeleteFunc(made, func(f Fragment) bool { return f.Collider == nil })
	if len(made) == 0 {
		return
	}
	chunk, sum := Chunk{Source: source, First: int32(len(r.Fragments))}, mass.Sum{About: made[0].Centre}
	var hulls []*collider.Shape
	for _, f := range made {
		f.Chunk, f.Partner, f.Part = int32(len(r.Chunks)), -1, int32(len(hulls))
		for range f.hulls {
			chunk.Owners = append(chunk.Owners, int32(len(r.Fragments)))
		}
		hulls, r.Fragments = append(hulls, f.hulls...), append(r.Fragments, f)
		sum.Add(f.Properties)
	}
	chunk.End, chunk.Properties, chunk.Collider = int32(len(r.Fragments)), sum.Total(), collider.Compound(hulls)
	r.Chunks = append(r.Chunks, chunk)
}

// Grain returns the side of a cube of the mean fragment's volume.
func (r *Ruin) Grain() float64 { return geom.Pow(r.Volume/float64(len(r.Fragments)), 1.0/3) }

// Pair gives each fragment its partner: the nearest of another chunk within a radius, centre to centre.
func (r *Ruin) Pair(radiusAt func(centre geom.Vec3) float64) {
	radii, widest := make([]float64, len(r.Fragments)), 0.0
	for i := range radii {
		radii[i] = radiusAt(r.Fragments[i].Centre)
		widest = max(widest, radii[i])
	}
	indexes, bounds := make([]near.Index, len(r.Chunks)), make([]geom.Box, len(r.Chunks))
	for c, chunk := range r.Chunks {
		bounds[c] = geom.Bound()
		for i := chunk.First; i < chunk.End; i++ {
			indexes[c].Add(near.Point{At: r.Fragments[i].Centre, Entity: ^ecs.Entity(0), ID: uint64(i)})
			bounds[c] = bounds[c].Union(geom.Bound(r.Fragments[i].Centre))
		}
		indexes[c].Build()
	}
	for c, chunk := range r.Chunks {
		for other := range r.Chunks {
			if other == c || !bounds[other].Overlaps(bounds[c].Grow(widest)) {
				continue
			}
			reach := bounds[other].Grow(widest)
			for i := chunk.First; i < chunk.End; i++ {
				f := &r.Fragments[i]
				if !reach.Contains(f.Centre) {
					continue
				}
				nearest := indexes[other].Nearest(f.Centre, 0)
				if apart := nearest.At.Sub(f.Centre).Len(); apart <= radii[i] && (f.Partner < 0 || apart < f.Apart) {
					f.Partner, f.Apart = int32(nearest.ID), apart
				}
			}
		}
	}
}
