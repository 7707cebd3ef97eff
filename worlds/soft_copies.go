package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/tetra"
)

// copySoft makes a form into as many as its spawn lays out, which are then simulated as one thing.
func (b *builder) copySoft(one *soft, form *state.Soft) bool {
	b.readTable(one.Spawn.Points, one.Group)
	most := min(maxParticles/len(form.Rest), tetra.MaxTets/max(len(form.Tets), 1))
	if form.Display != nil {
		most = min(most, shape.MaxFaces/max(len(form.Display.Mesh.Vertices), len(form.Display.Mesh.Faces), 1))
	}
	form.Copies = b.population.Poses(*one.Spawn, one.Group, b.actions.Tables[one.Spawn.Points], b.scope, max(most, 1))
	if form.Copies == nil {
		return false
	}
	size, count, centre := len(form.Rest), len(form.Copies), geom.Bound(form.Rest...).Centre()
	for i, given := range form.Copies {
		form.Copies[i].At = given.At.Sub(given.Turn.Rotate(centre))
	}
	form.Original, form.Rest = form.Rest, posed(form.Rest, form.Copies)
	form.Triangles, form.Segments, form.Tets = repeated(form.Triangles, count, size), repeated(form.Segments, count, size), repeated(form.Tets, count, size)
	if form.Display != nil {
		form.Display = copyDisplay(form.Display, form.Copies, size)
	}
	return true
}

func posed(points []geom.Vec3, poses []geom.Pose) (all []geom.Vec3) {
	for _, pose := range poses {
		for _, p := range points {
			all = append(all, pose.Apply(p))
		}
	}
	return all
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

func copyDisplay(d *tetra.Display, poses []geom.Pose, particles int) *tetra.Display {
	all := &tetra.Display{Mesh: &geom.Mesh{Vertices: posed(d.Mesh.Vertices, poses)}, Surface: repeated(d.Surface, len(poses), particles)}
	for nth := range poses {
		for _, face := range d.Mesh.Faces {
			all.Mesh.Faces = append(all.Mesh.Faces, shift(slices.Clone(face), nth*len(d.Mesh.Vertices)))
		}
		for _, place := range d.Places {
			shift(place.Corners[:], nth*particles)
			all.Places = append(all.Places, place)
		}
	}
	return all
}

// sources returns what each particle was before a cut, with numbers of its own for each copy.
func (one *soft) sources(form *state.Soft) []int32 {
	all := slices.Clone(one.source)
	for nth := 1; nth < len(form.Copies); nth++ {
		all = append(all, shift(slices.Clone(one.source), nth*len(one.shape.Mesh.Vertices))...)
	}
	return all
}
