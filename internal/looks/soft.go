package looks

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/drape"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/shape"
)

// Soft draws one soft thing. The zero value is ready.
type Soft struct {
	topology *drape.Topology
	model    *raster.Pliant
	faces    [][3]int32 // of the drape
	copied   []int32    // by vertex of the model: the drape's that it is

	swollen, vertices []geom.Vec3
	colours           []color.RGBA
}

// Add adds a drape to a scene, in the colours of its particles. The scene holds its shape only until the next call.
func (l *Soft) Add(s *raster.Scene, t *drape.Topology, d *drape.Drape, colours []color.RGBA) {
	if len(d.Mesh.Faces) == 0 || slices.ContainsFunc(d.Mesh.Vertices, func(p geom.Vec3) bool { return !p.Finite() }) {
		return
	}
	if l.topology != t {
		l.topology = t
		l.build(d)
	}
	from := d.Mesh.Vertices
	if t.Pattern.Solid && t.Pattern.Display == nil {
		from = l.swell(d)
	}
	l.vertices, l.colours = l.vertices[:0], l.colours[:0]
	for _, v := range l.copied {
		l.vertices, l.colours = append(l.vertices, from[v]), append(l.colours, colours[d.Source[v]])
	}
	l.model.Reshape(l.vertices, nil)
	l.model.Dye(l.colours)
	s.Pieces = append(s.Pieces, raster.Piece{Model: &l.model.Model})
}

// build makes a model that is smooth, except where the thing had a crease at rest.
func (l *Soft) build(d *drape.Drape) {
	pattern, rest := l.topology.Pattern, d.Mesh
	if pattern.Display != nil {
		rest.Vertices = pattern.Display.Mesh.Vertices
	} else if len(l.topology.Faces) > 0 {
		rest.Vertices = make([]geom.Vec3, len(d.Source))
		for v, particle := range d.Source {
			rest.Vertices[v] = pattern.Rest[particle]
		}
	}
	l.faces, l.copied = shape.Triangles(&rest), l.copied[:0]
	type side struct {
		normal geom.Vec3
		vertex int32
	}
	const creaseCosine = 0.35
	mesh, sides := new(geom.Mesh), make([][]side, len(rest.Vertices))
	for _, f := range l.faces {
		normal := shape.AreaVector(rest.Vertices[f[0]], rest.Vertices[f[1]], rest.Vertices[f[2]]).Unit()
		for k, v := range f {
			i := slices.IndexFunc(sides[v], func(s side) bool { return len(l.topology.Lines) > 0 || s.normal.Dot(normal) > creaseCosine })
			if i < 0 {
				i, sides[v] = len(sides[v]), append(sides[v], side{normal, int32(len(l.copied))})
				l.copied, mesh.Vertices = append(l.copied, v), append(mesh.Vertices, rest.Vertices[v])
			}
			f[k] = sides[v][i].vertex
		}
		mesh.Faces = append(mesh.Faces, f[:])
	}
	l.model = raster.NewPliant(mesh)
}

// swell grows a solid by its thickness, or it would hover over what it lies on.
func (l *Soft) swell(d *drape.Drape) []geom.Vec3 {
	vertices := d.Mesh.Vertices
	l.swollen = reuse.Zeroed(l.swollen, len(vertices))
	for _, f := range l.faces {
		for k, v := range f { // each face counts by its angle, or a straight edge would turn wavy
			a, b := vertices[f[(k+1)%3]].Sub(vertices[v]), vertices[f[(k+2)%3]].Sub(vertices[v])
			l.swollen[v] = l.swollen[v].Add(a.Cross(b).Unit().Scale(geom.Atan2(a.Cross(b).Len(), a.Dot(b))))
		}
	}
	for v, outward := range l.swollen {
		l.swollen[v] = vertices[v].Add(outward.Unit().Scale(d.Radii[d.Source[v]]))
	}
	return l.swollen
}
