package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/tetra"
)

// copySoft makes a form into as many as can be spawned, which are then simulated as one thing.
func (b *builder) copySoft(one *soft, form *state.Soft) bool {
	size := len(form.Rest)
	limit := min(maxParticles/size, tetra.MaxTets/max(len(form.Tets), 1))
	if form.Display != nil {
		limit = min(limit, shape.MaxFaces/max(len(form.Display.Mesh.Vertices), len(form.Display.Mesh.Faces), 1))
	}
	count := b.countCopies(one.group, one.copiesKey, size, limit)
	form.Original, form.Spawned = slices.Clip(form.Rest), count > 1 || one.Spawn != nil
	// Side by side, each copy's elements fall into blocks of their own.
	pitch := geom.Vec3{X: 2 * geom.Bound(form.Rest...).Size().Len()}
	for nth := 1; nth < count; nth++ {
		for _, p := range form.Original {
			form.Rest = append(form.Rest, p.Add(pitch.Scale(float64(nth))))
		}
	}
	form.Triangles, form.Segments, form.Tets = repeated(form.Triangles, count, size), repeated(form.Segments, count, size), repeated(form.Tets, count, size)
	return count > 0
}

// repeated returns cells for so many copies of some points.
func repeated[Cell [2]int32 | [3]int32 | [4]int32](cells []Cell, count, points int) (all []Cell) {
	for nth := range count {
		for _, c := range cells {
			for i := range len(c) {
				c[i] += int32(nth * points)
			}
			all = append(all, c)
		}
	}
	return all
}

func shift(indexes []int32, by int) []int32 {
	for i := range indexes {
		indexes[i] += int32(by)
	}
	return indexes
}

// displayOf returns the display of some of a thing's copies.
func displayOf(soft *state.Soft, copies []int) *tetra.Display {
	d, all := soft.Display, &tetra.Display{Mesh: new(geom.Mesh)}
	for _, nth := range copies {
		by, pose := nth*len(soft.Original), soft.Copies[nth].Pose
		shape.Append(all.Mesh, shape.Transform(d.Mesh, geom.Vec3{X: 1, Y: 1, Z: 1}, pose.Turn, pose.At))
		for _, face := range d.Surface {
			shift(face[:], by)
			all.Surface = append(all.Surface, face)
		}
		for _, place := range d.Places {
			shift(place.Corners[:], by)
			all.Places = append(all.Places, place)
		}
	}
	return all
}

// sources returns what each particle was before a cut, with numbers of its own for each copy.
func (one *soft) sources(form *state.Soft) []int32 {
	all := slices.Clone(one.source)
	for nth := 1; nth < len(form.Rest)/len(form.Original); nth++ {
		all = append(all, shift(slices.Clone(one.source), nth*len(one.shape.Mesh.Vertices))...)
	}
	return all
}
