package scene

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// Shape is the keys of a shape.
type Shape struct {
	doc.Origin
	Plane     [2]float64  `key:"plane" above:"0" unit:"m" help:"[x, z]: quads that face +Y, centred. Vertices run row by row, x fastest."`
	Box       geom.Vec3   `key:"box" above:"0" unit:"m" help:"[x, y, z]: a centred solid."`
	Sphere    float64     `key:"sphere" above:"0" unit:"m" help:"The radius of a centred solid."`
	Cylinder  [2]float64  `key:"cylinder" above:"0" unit:"m" help:"[radius, height]: a centred solid about Y."`
	Capsule   [2]float64  `key:"capsule" above:"0" unit:"m" help:"[radius, height from tip to tip]: a centred solid about Y."`
	Torus     [2]float64  `key:"torus" above:"0" unit:"m" help:"[ring radius, tube radius]: a centred solid about Y."`
	Hull      []geom.Vec3 `key:"hull" unit:"m" help:"The convex hull of these points."`
	Line      []geom.Vec3 `key:"line" unit:"m" help:"A polyline through these points."`
	File      *doc.Node   `key:"file" is:"name" help:"An OBJ (faces and lines), PLY, STL, glTF or GLB file. Polygons keep their sides and order."`
	Heightmap *doc.Node   `key:"heightmap" is:"name" help:"An 8- or 16-bit grey PNG with a vertex for each pixel, centred in x and z. Black is at y = 0, and the top row at the least z."`
	Map       *doc.Node   `key:"map" is:"name" help:"A MovingAI or plain-text grid, as a floor at y = 0."`

	Cells    []int     `key:"cells" min:"1" otherwise:"1 for a plane or box; a sphere [72, 36], a cylinder [52, 1], a capsule [72, 47], and a torus within 0.2% of true" help:"How finely a plane or solid is divided: one number, or one for each axis. A round solid takes [around, up]."`
	Segments int       `key:"segments" min:"1" otherwise:"1" help:"Into how many equal parts each leg of a line is cut."`
	Size     geom.Vec3 `key:"size" above:"0" unit:"m" help:"[x, height, z] of a heightmap, which needs it."`
	CellSize float64   `key:"cell_size" default:"1" above:"0" unit:"m" help:"The side of a map's cells."`

	Subdivide int       `key:"subdivide" min:"0" max:"16" otherwise:"0" help:"How many times every edge is halved."`
	InsideOut bool      `key:"inside_out" help:"Turn its faces over."`
	Fit       float64   `key:"fit" above:"0" unit:"m" help:"Centre it, and size it so that its longest side is this long. For a mesh in unknown units."`
	Scale     []float64 `key:"scale" otherwise:"1" help:"One factor, or [x, y, z]. None may be 0."`
	Rotate    geom.Vec3 `key:"rotate" unit:"degrees" otherwise:"[0, 0, 0]" help:"About X, then Y, then Z."`
	At        geom.Vec3 `key:"at" unit:"m" otherwise:"[0, 0, 0]" help:"Where its origin goes."`
	Displace  *doc.Node `key:"displace" is:"expression" unit:"m" help:"Moves each vertex once it is in place: up by a number, or by a vector. It may read x, y, z, position and index."`

	Paint doc.Named[*doc.Node] `key:"paint" is:"expression" help:"A number for each vertex, which entities read by its name: where they stand, or where they were made in it."`

	Keys     keys.Track `key:"keys" help:"Animate an offset from where it starts."`
	Friction float64    `key:"friction" default:"0.6" min:"0" max:"1000" help:"Against bodies and soft things."`
	Enabled  bool       `key:"enabled,live" default:"true" help:"If not, it blocks nothing, holds nobody and is no target. A body or soft thing of its form has its own switch. Terrain that agents stand on cannot be switched."`
	Color    *doc.Node  `key:"color" is:"colour" help:"Its colour in pictures."`

	build state.Build
	own   map[string][]float64 // the paint in its file
}

// form is one way to give a shape its mesh.
type form struct {
	key   string
	cells int    // how many numbers "cells" has
	extra string // a key that only it takes
	mesh  func(d *Shape, cells [3]int, files *Files) (*geom.Mesh, error)
}

var forms = []form{
	{"plane", 2, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) {
		return shape.Plane(d.Plane[0], d.Plane[1], n[0], n[1])
	}},
	{"box", 3, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) { return shape.Box(d.Box, n) }},
	{"sphere", 2, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) { return shape.Sphere(d.Sphere, n[0], n[1]) }},
	{"cylinder", 2, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) {
		return shape.Cylinder(d.Cylinder[0], d.Cylinder[1], n[0], n[1])
	}},
	{"capsule", 2, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) {
		return shape.Capsule(d.Capsule[0], d.Capsule[1], n[0], n[1])
	}},
	{"torus", 2, "cells", func(d *Shape, n [3]int, _ *Files) (*geom.Mesh, error) {
		return shape.Torus(d.Torus[0], d.Torus[1], n[0], n[1])
	}},
	{"hull", 0, "", func(d *Shape, _ [3]int, _ *Files) (*geom.Mesh, error) { return shape.Hull(d.Hull) }},
	{"line", 0, "segments", func(d *Shape, _ [3]int, _ *Files) (*geom.Mesh, error) { return shape.Line(d.Line, d.Segments) }},
	{"file", 0, "", (*Shape).readFile},
	{"heightmap", 0, "size", func(d *Shape, _ [3]int, files *Files) (*geom.Mesh, error) {
		if d.Node.Get("size") == nil {
			files.Report.Errorf(d.Heightmap.KeyPos, `a heightmap needs "size": [x, height, z]`)
		} else if name, data, ok := files.Named(d.Heightmap); ok {
			return meshfile.Heightmap(name, data, d.Size)
		}
		return nil, nil
	}},
	{"map", 0, "cell_size", func(d *Shape, _ [3]int, files *Files) (*geom.Mesh, error) {
		if name, data, ok := files.Named(d.Map); ok {
			return meshfile.Map(name, data, d.CellSize)
		}
		return nil, nil
	}},
}

func (d *Shape) readFile(_ [3]int, files *Files) (*geom.Mesh, error) {
	name, data, ok := files.Named(d.File)
	if !ok {
		return nil, nil
	}
	if !isGLTF(name) {
		file, err := meshfile.Read(name, data)
		d.own = file.Paint
		return file.Mesh, err
	}
	model, err := gltf.Mesh(gltf.Source{Name: name, Data: data, Read: files.Read})
	if err != nil {
		return nil, err
	}
	d.own, d.build.Pieces = model.Paint, model.Pieces
	return model.Mesh, nil
}

// FormKeys lists the keys that give a shape its mesh.
func FormKeys() (keys []string) {
	for _, f := range forms {
		keys = append(keys, f.key)
	}
	return keys
}

// OptionsOfForms lists the keys that only some of those take.
func OptionsOfForms() []string { return []string{"cells", "segments", "size", "cell_size"} }

// mesh returns the shape's mesh before it is moved, and the key that gave it, or reports why it has none.
func (d *Shape) mesh(files *Files) (*geom.Mesh, string) {
	report := files.Report
	given := slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return d.Node.Get(f.key) == nil })
	if len(given) != 1 {
		report.Errorf(d.Node.Pos, "a shape needs just one of %s", strings.Join(FormKeys(), ", "))
		return nil, ""
	}
	f := given[0]
	for _, key := range OptionsOfForms() {
		if n := d.Node.Get(key); n != nil && key != f.extra {
			report.Errorf(n.KeyPos, "a %s does not take %q", f.key, key)
			return nil, ""
		}
	}
	var cells [3]int
	copy(cells[:], d.Cells)
	if len(d.Cells) == 1 {
		cells[1], cells[2] = cells[0], cells[0]
	} else if len(d.Cells) != 0 && len(d.Cells) != f.cells {
		report.Errorf(d.Origin.At("cells").Pos, "cells of a %s is one number or %d", f.key, f.cells)
		return nil, ""
	}
	m, err := f.mesh(d, cells, files)
	if err != nil {
		report.Add(d.Origin.At(f.key).Pos, err)
		return nil, ""
	}
	return m, f.key
}
