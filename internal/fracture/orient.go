package fracture

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/disjoint"
)

// agree winds each face as its neighbours are wound. The majority has its way.
func (r *repair) agree() error {
	// Each face is here twice: as it is at 2f, and turned over at 2f + 1.
	alike := disjoint.New(2 * len(r.Faces))
	for seam := range seams(r.Faces) {
		if len(seam) != 2 {
			continue
		}
		a, b := 2*seam[0].face+seam[0].falls, 2*seam[1].face+1-seam[1].falls
		alike.Join(a, b)
		alike.Join(a^1, b^1)
		if alike.Find(a) == alike.Find(a^1) {
			return fmt.Errorf("the mesh cannot be closed: its surface has only one side, and twists near %s", place(r.Vertices[seam[0].low]))
		}
	}
	votes := make([]int, len(alike))
	for f := range r.Faces {
		votes[alike.Find(int32(2*f))]++
	}
	var turned []int
	for f, face := range r.Faces {
		as, over := alike.Find(int32(2*f)), alike.Find(int32(2*f+1))
		if votes[over] > votes[as] || votes[over] == votes[as] && over < as {
			slices.Reverse(face[1:])
			turned = append(turned, f)
		}
	}
	if len(turned) > 0 {
		r.warn("turned over %s wound against the rest, the first near %s", counted(len(turned), "face"), place(r.Vertices[r.Faces[turned[0]][0]]))
	}
	return nil
}

// turnOutward faces each shell away from the material, and drops those that enclose nothing.
func (r *repair) turnOutward() error {
	var (
		shells        [][]int32
		meshes        []*geom.Mesh
		empty, turned []geom.Vec3
	)
	number := make([]int32, len(r.Vertices))
	for _, shell := range shellsOf(r.Mesh) {
		m := extract(r.Mesh, shell, number)
		if width := m.Bounds().Size().Len(); math.Abs(volumeOf(m.Vertices, m.Faces)) > 1e-10*width*width*width {
			shells, meshes = append(shells, shell), append(meshes, m)
		} else {
			empty = append(empty, m.Vertices[0])
		}
	}
	if len(shells) == 0 {
		return fmt.Errorf("the mesh has no volume: its faces, round %s, enclose nothing", place(r.Bounds().Centre()))
	}
	for i, around := range enclosers(meshes) {
		m, cavity := meshes[i], len(around)%2 == 1
		if cavity != (volumeOf(m.Vertices, m.Faces) < 0) {
			for _, f := range shells[i] {
				slices.Reverse(r.Faces[f][1:])
			}
			turned = append(turned, m.Vertices[0])
		}
	}
	if len(turned) > 0 {
		r.warn("turned over %s wound inside out, the first near %s", counted(len(turned), "part"), place(turned[0]))
	}
	if len(empty) > 0 {
		r.warn("dropped %s with no volume, the first near %s", counted(len(empty), "part"), place(empty[0]))
		r.Mesh = extract(r.Mesh, slices.Concat(shells...), number)
	}
	return nil
}
