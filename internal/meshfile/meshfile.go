// Package meshfile reads meshes from OBJ, PLY and STL files, and height fields from PNG.
//
// A mesh that it returns has finite vertices, indices in range, at least one face
// or line, and no more than package shape allows. Errors are of type *diag.Problem.
// Memory is allocated for what a file holds, never for what it only claims to.
package meshfile

import (
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/shape"
)

var formats = map[string]func(b *builder, name string, data []byte) error{
	".obj": readOBJ,
	".ply": readPLY,
	".stl": readSTL,
}

// File is what a mesh file holds.
type File struct {
	Mesh *geom.Mesh
	// Paint is a PLY's further vertex properties, by name and unscaled: a colour in bytes runs to 255. Lists are
	// left out, and so is a property with a value that is not finite, as scanners write for normals that they do not know.
	Paint map[string][]float64
}

// Read parses a mesh in the format that its name's extension gives. Polygons keep
// their sides and their order, even those with no area. Vertices are as the file
// numbers them; an STL, which has no numbers, shares those that are equal.
func Read(name string, data []byte) (File, error) {
	b, file := builder{paint: map[string][]float64{}}, diag.Pos{File: name}
	extension := strings.ToLower(path.Ext(name))
	parse := formats[extension]
	switch {
	case parse == nil:
		return File{}, diag.Errorf(file, "the extension %q is not that of a mesh; expected .obj, .ply, .stl, .gltf or .glb", extension)
	case len(data) == 0:
		return File{}, diag.Errorf(file, "the file is empty")
	}
	if err := parse(&b, name, data); err != nil {
		return File{}, err
	}
	if len(b.faces.List)+len(b.lines.List) == 0 {
		return File{}, diag.Errorf(file, "the file has no faces or lines, and %d vertices", len(b.vertices))
	}
	return File{&geom.Mesh{Vertices: b.vertices, Faces: b.faces.List, Lines: b.lines.List}, b.paint}, nil
}

// builder gathers a mesh within the limits. Its errors have no place; the reader adds that.
type builder struct {
	vertices     []geom.Vec3
	faces, lines shape.Paths
	paint        map[string][]float64
}

func (b *builder) addVertex(p geom.Vec3) error {
	const farthest = 1e12 // past this it is garbage, and areas and volumes would overflow
	if !(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= farthest) {
		return fmt.Errorf("the vertex (%g, %g, %g) must be finite and within %g of the origin", p.X, p.Y, p.Z, farthest)
	}
	if len(b.vertices) == shape.MaxVertices {
		return tooMany("vertices", shape.MaxVertices)
	}
	b.vertices = append(b.vertices, p)
	return nil
}

func (b *builder) addFace(corners []int32) error { return addPath(&b.faces, "face", 3, corners) }
func (b *builder) addLine(corners []int32) error { return addPath(&b.lines, "line", 2, corners) }

func addPath(paths *shape.Paths, what string, least int, corners []int32) error {
	if len(corners) < least {
		return fmt.Errorf("a %s needs at least %d vertices, not %d", what, least, len(corners))
	}
	if len(paths.List) == shape.MaxFaces {
		return tooMany(what+"s", shape.MaxFaces)
	}
	paths.Add(corners...)
	return nil
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("the mesh has more than %d %s, which is the limit", limit, what)
}
