package scene

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// Shapes makes the shapes of one world.
type Shapes struct {
	World *state.World
	Files *Files

	inPlace map[*doc.Node]*state.Shape
	faces   int
}

// maxFaces is how many faces all the shapes of a scene may have.
const maxFaces = 4 * shape.MaxFaces

// Find returns the shape that a node names or writes out, or reports that there is none.
func (s *Shapes) Find(n *doc.Node) *state.Shape {
	if found := s.InPlace(n); found != nil {
		return found
	}
	report := s.Files.Report
	name, ok := doc.Decode[string](report, n)
	found := s.World.Shape(name)
	if ok && found == nil {
		report.Errorf(n.Pos, "unknown shape %q%s", name, report.Suggest(name, s.World.ShapeNames()))
	}
	return found
}

// InPlace returns the shape that a node writes out or names the file of, or nil if it does neither.
func (s *Shapes) InPlace(n *doc.Node) *state.Shape {
	if n.Kind != doc.Map && !isMeshFile(n) {
		return nil
	}
	if s.inPlace == nil {
		s.inPlace = map[*doc.Node]*state.Shape{}
	}
	if s.inPlace[n] == nil {
		s.inPlace[n] = s.Add("", n)
	}
	return s.inPlace[n]
}

func isMeshFile(n *doc.Node) bool {
	return slices.Contains([]string{".obj", ".ply", ".stl"}, strings.ToLower(path.Ext(n.Text)))
}

// Add adds a shape. One that is wrong is reported, and a stand-in keeps its uses from being errors too.
func (s *Shapes) Add(name string, n *doc.Node) *state.Shape {
	if isMeshFile(n) {
		file := *n
		file.Key = "file"
		n = &doc.Node{Kind: doc.Map, Items: []*doc.Node{&file}, Pos: n.Pos, Parent: n.Parent, Key: n.Key}
	}
	def, ok := doc.Decode[Shape](s.Files.Report, n)
	var form *shape.Shape
	if ok && s.faces <= maxFaces {
		form = s.build(&def)
	}
	if form == nil {
		form = shape.New(&geom.Mesh{Vertices: []geom.Vec3{{}, {Z: 1}, {X: 1}}, Faces: [][]int32{{0, 1, 2}}, Lines: [][]int32{{0, 1}}})
	}
	added := s.World.AddShape(name, form)
	if *added.Enabled = def.Enabled; def.Color != nil {
		added.Color = Colour(s.Files.Report, def.Color)
	}
	return added
}

func (s *Shapes) build(d *Shape) *shape.Shape {
	report := s.Files.Report
	scale, ok := d.scale(report)
	m, key := d.mesh(s.Files)
	if m == nil || !ok {
		return nil
	}
	if d.Subdivide > 0 {
		var err error
		if m, err = shape.Subdivide(m, d.Subdivide); err != nil {
			report.Add(d.Origin.At("subdivide").Pos, err)
			return nil
		}
	}
	if s.faces += len(m.Faces); s.faces > maxFaces {
		report.Errorf(d.Node.Pos, "the scene's shapes have more than the limit of %d faces in all", maxFaces)
		return nil
	}
	if d.InsideOut {
		m = shape.InsideOut(m)
	}
	turn := geom.Euler(d.Rotate.Scale(geom.Degree))
	if m = shape.Transform(m, scale, turn, d.At); d.Displace != nil {
		s.displace(m, d.Displace)
	}
	if world := (geom.Box{}).Grow(state.MaxDistance); slices.ContainsFunc(m.Vertices, func(v geom.Vec3) bool { return !world.Contains(v) }) {
		report.Errorf(d.Node.Pos, "this shape reaches past the limit of %g km from the origin", state.MaxDistance/1000)
		return nil
	}
	form, size := shape.New(m), geom.Vec3{X: math.Abs(scale.X), Y: math.Abs(scale.Y), Z: math.Abs(scale.Z)}
	switch round := size.X == size.Z && d.Cells == nil; {
	case d.Displace != nil:
	case key == "box":
		form.AsBox(d.Box.Mul(size), turn, d.At)
	case key == "sphere" && round && size.X == size.Y:
		form.AsSphere(float64(d.Sphere*size.X), d.At)
	case key == "cylinder" && round:
		form.AsCylinder(float64(d.Cylinder[0]*size.X), float64(d.Cylinder[1]*size.Y), turn, d.At)
	}
	return form
}

func (d *Shape) scale(report *diag.Report) (geom.Vec3, bool) {
	switch s := d.Scale; {
	case slices.Contains(s, 0):
		report.Errorf(d.Origin.At("scale").Pos, "a scale of 0 leaves nothing")
	case len(s) == 0:
		return geom.Vec3{X: 1, Y: 1, Z: 1}, true
	case len(s) == 1:
		return geom.Vec3{X: s[0], Y: s[0], Z: s[0]}, true
	case len(s) == 3:
		return geom.Vec3{X: s[0], Y: s[1], Z: s[2]}, true
	default:
		report.Errorf(d.Origin.At("scale").Pos, "scale is one number or [x, y, z]")
	}
	return geom.Vec3{}, false
}

// vertexScope is that of an expression which is read at each vertex of a mesh.
type vertexScope struct {
	state.Scope
	vertex *geom.Vec3
}

func (s vertexScope) Name(name string, at diag.Pos) (formula.Expr, bool) {
	if name == "position" {
		return formula.OfVector(func(*formula.Context) geom.Vec3 { return *s.vertex }), true
	}
	if axis := map[string]*float64{"x": &s.vertex.X, "y": &s.vertex.Y, "z": &s.vertex.Z}[name]; axis != nil {
		return formula.OfNumber(func(*formula.Context) float64 { return *axis }), true
	}
	return s.Scope.Name(name, at)
}

func (s *Shapes) displace(m *geom.Mesh, by *doc.Node) {
	report := s.Files.Report
	scope := vertexScope{state.Scope{World: s.World, Report: report}, new(geom.Vec3)}
	compiler := scope.Compiler()
	compiler.Scope = scope
	e := compiler.Compile(by, formula.Any)
	if e.Type != formula.Vector {
		height := compiler.Compile(by, formula.Number).Number
		e.Vector = func(ctx *formula.Context) geom.Vec3 { return geom.Vec3{Y: height(ctx)} }
	}
	ctx := &formula.Context{Fault: func(_ *formula.Context, at diag.Pos, cause string) { report.Errorf(at, "%s", cause) }}
	for i, v := range m.Vertices {
		*scope.vertex, ctx.Moment, ctx.Era = v, uint64(i), uint64(i)
		m.Vertices[i] = v.Add(e.Vector(ctx))
	}
}
