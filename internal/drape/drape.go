// Package drape makes the mesh of a soft thing from where its particles are.
package drape

import (
	"errors"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/tetra"
)

// Pattern is a soft thing as it was made. It never changes.
type Pattern struct {
	Solid   bool
	Rest    []geom.Vec3    // by particle
	Display *tetra.Display // or nil
}

// Topology is what is left of a pattern. It never changes: a tear makes another.
type Topology struct {
	Pattern *Pattern
	Faces   [][3]int32 // of a cloth, or of a solid's surface
	Lines   [][2]int32 // of a string or hair
}

// Check refuses one that names a particle which it lacks.
func (t *Topology) Check() error {
	if t.Pattern == nil {
		return errors.New("a soft thing has no pattern")
	}
	sound := true
	within := func(count int, numbers []int32) {
		sound = sound && !slices.ContainsFunc(numbers, func(i int32) bool { return i < 0 || int(i) >= count })
	}
	count, faces := len(t.Pattern.Rest), t.Faces
	if d := t.Pattern.Display; d != nil {
		if d.Mesh == nil || len(d.Places) != len(d.Mesh.Vertices) {
			return errors.New("a soft thing's display mesh is not all tied to it")
		}
		for _, place := range d.Places {
			within(count, place.Corners[:])
		}
		for _, face := range d.Mesh.Faces {
			within(len(d.Places), face)
		}
		faces = slices.Concat(faces, d.Surface)
	}
	for _, face := range faces {
		within(count, face[:])
	}
	for _, line := range t.Lines {
		within(count, line[:])
	}
	if !sound {
		return errors.New("a soft thing names a particle or vertex that it lacks")
	}
	return nil
}

// Drape is a soft thing's mesh, in world space: its display mesh if it has one, or else
// its surface, or tubes round its lines. The zero value is ready, and using one again saves allocating.
type Drape struct {
	Mesh   geom.Mesh // whose faces, and number of vertices, depend only on the topology
	Source []int32   // by vertex: the particle that it is nearest, for its colour

	// By particle. The caller fills these in.
	Positions []geom.Vec3
	Radii     []float64

	topology *Topology
	strands  [][]int32
	sides    int
}

// Shape makes the mesh. It reports whether its faces have changed since the last call.
func (d *Drape) Shape(t *Topology) (changed bool) {
	if changed = t != d.topology; changed {
		d.topology, d.Mesh.Faces, d.Source, d.strands = t, nil, nil, nil
		d.connect()
	}
	vertices := d.Mesh.Vertices[:0]
	switch {
	case t.Pattern.Display != nil:
		vertices = t.Pattern.Display.Carry(vertices, d.Positions)
	case d.strands != nil:
		for _, strand := range d.strands {
			vertices = d.appendTube(vertices, strand)
		}
	default:
		for _, particle := range d.Source {
			vertices = append(vertices, d.Positions[particle])
		}
	}
	d.Mesh.Vertices = vertices
	return changed
}

// Strands returns the particles along each of its tubes, or nil if it is not made of tubes.
func (d *Drape) Strands() [][]int32 { return d.strands }

func (d *Drape) connect() {
	switch t := d.topology; {
	case t.Pattern.Display != nil:
		d.Mesh.Faces = t.Pattern.Display.Mesh.Faces
		for _, place := range t.Pattern.Display.Places {
			a := place.Along
			shares := []float64{1 - a.X - a.Y - a.Z, a.X, a.Y, a.Z}
			d.Source = append(d.Source, place.Corners[slices.Index(shares, slices.Max(shares))&3])
		}
	case len(t.Lines) > 0:
		d.connectTubes()
	default:
		d.connectFaces()
	}
}

// connectFaces leaves out the particles that no face has. The rest keep their order.
func (d *Drape) connectFaces() {
	t := d.topology
	vertex := make([]int32, len(t.Pattern.Rest))
	for _, face := range t.Faces {
		vertex[face[0]], vertex[face[1]], vertex[face[2]] = 1, 1, 1
	}
	for particle, used := range vertex {
		if used != 0 {
			vertex[particle], d.Source = int32(len(d.Source)), append(d.Source, int32(particle))
		}
	}
	for _, face := range t.Faces {
		d.Mesh.Faces = append(d.Mesh.Faces, []int32{vertex[face[0]], vertex[face[1]], vertex[face[2]]})
	}
}
