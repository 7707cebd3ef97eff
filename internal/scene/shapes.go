package scene

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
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

// Foresee refuses a scene whose "cells" alone would pass that limit, before any mesh is made.
func (s *Shapes) Foresee(scene *doc.Node) {
	if leastFaces(scene) > maxFaces {
		s.faces = maxFaces + 1
		s.refuse(scene.Pos)
	}
}

// leastFaces returns how many the shapes within a node have at least. One that is too large by itself is left to say so.
func leastFaces(n *doc.Node) (faces float64) {
	for _, item := range n.Items {
		faces += leastFaces(item)
	}
	cells := n.Get("cells")
	if cells == nil || len(cells.Each()) == 0 || !slices.ContainsFunc(forms, func(f form) bool { return f.cells > 0 && n.Get(f.key) != nil }) {
		return faces
	}
	across, _ := cells.Each()[0].Number()
	along, _ := cells.Each()[len(cells.Each())-1].Number()
	if own := float64(across * along); own <= shape.MaxFaces {
		faces += own
	}
	return faces
}

func (s *Shapes) refuse(at diag.Pos) {
	s.Files.Report.Errorf(at, "the scene's shapes have more than the limit of %d faces in all", maxFaces)
}

// Find returns the shape that a node names or writes out, or reports that there is none.
func (s *Shapes) Find(n *doc.Node) *state.Shape {
	if found := s.InPlace(n); found != nil {
		return found
	}
	report := s.Files.Report
	if n.Kind != doc.Scalar {
		report.Errorf(n.Pos, "a shape is a name, a file, or keys such as {box: [1, 1, 1]}, not %s", n.Shown())
		return nil
	}
	found := s.World.Shape(n.Text)
	if found == nil {
		report.Errorf(n.Pos, "unknown shape %q%s", n.Text, report.Suggest(n.Text, s.World.ShapeNames()))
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
	return slices.Contains([]string{".obj", ".ply", ".stl"}, extension(n.Text)) || isGLTF(n.Text)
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
	var paints []state.Paint
	if ok && s.faces <= maxFaces {
		form, paints = s.build(&def)
	}
	if form == nil {
		form = shape.New(&geom.Mesh{Vertices: []geom.Vec3{{}, {Z: 1}, {X: 1}}, Faces: [][]int32{{0, 1, 2}}, Lines: [][]int32{{0, 1}}})
	}
	added := s.World.AddShape(name, form)
	added.Paints, added.Friction, added.Build = paints, def.Friction, def.build
	def.Keys.Check(s.Files.Report, false)
	if ok && len(def.Keys) > 0 {
		added.Animate(def.Keys)
	}
	*added.Enabled = def.Enabled
	if def.Color != nil {
		added.Color = Colour(s.Files.Report, def.Color)
	}
	return added
}

func (s *Shapes) build(d *Shape) (*shape.Shape, []state.Paint) {
	report := s.Files.Report
	scale, ok := d.scale(report)
	m, key := d.mesh(s.Files)
	if m == nil || !ok {
		return nil, nil
	}
	if size := m.Bounds().Size(); d.Fit > 0 {
		d.build.Origin = m.Bounds().Centre()
		m = shape.Transform(m, geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Quat{W: 1}, d.build.Origin.Scale(-1))
		scale = scale.Scale(d.Fit / max(size.X, size.Y, size.Z))
	}
	turn := geom.Euler(d.Rotate.Scale(geom.Degree))
	m = shape.Transform(m, scale, turn, d.At)
	if !s.inReach(m, d) {
		return nil, nil
	}
	fine := s.refine(m, d)
	if fine == nil {
		return nil, nil
	}
	canvas := newCanvas(s.World, report, fine, m, d.own)
	if d.Displace != nil {
		canvas.displace(d.Displace)
		if !s.inReach(fine, d) {
			return nil, nil
		}
	}
	form := shape.New(fine)
	d.build.Pose, d.build.Scale = geom.Pose{At: d.At, Turn: turn}, scale
	d.build.Placed = slices.ContainsFunc([]string{"fit", "scale", "rotate", "at"}, func(key string) bool { return d.Node.Get(key) != nil })
	if d.Displace == nil {
		d.makeExact(form, key, scale, turn)
	}
	return form, canvas.paint(d.Paint)
}

func (s *Shapes) inReach(m *geom.Mesh, d *Shape) bool {
	world := geom.Box{}.Grow(state.MaxDistance)
	if slices.ContainsFunc(m.Vertices, func(v geom.Vec3) bool { return !world.Contains(v) }) {
		s.Files.Report.Errorf(d.Node.Pos, "this shape reaches past the limit of %g km from the origin", state.MaxDistance/1000)
		return false
	}
	return true
}

// refine subdivides a mesh and turns it inside out, as asked.
func (s *Shapes) refine(m *geom.Mesh, d *Shape) *geom.Mesh {
	if d.Subdivide > 0 {
		var err error
		if m, err = shape.Subdivide(m, d.Subdivide); err != nil {
			s.Files.Report.Add(d.Origin.At("subdivide").Pos, err)
			return nil
		}
	}
	s.faces += len(m.Faces)
	if s.faces > maxFaces {
		s.refuse(d.Node.Pos)
		return nil
	}
	if d.InsideOut {
		return shape.InsideOut(m)
	}
	return m
}

// makeExact lets a shape answer by formula, where its mesh stands for a true box, sphere, capsule or cylinder.
func (d *Shape) makeExact(form *shape.Shape, key string, scale geom.Vec3, turn geom.Quat) {
	size := geom.Vec3{X: math.Abs(scale.X), Y: math.Abs(scale.Y), Z: math.Abs(scale.Z)}
	d.build.Convex = !d.InsideOut && slices.Contains([]string{"box", "sphere", "cylinder", "capsule", "hull"}, key)
	switch round := size.X == size.Z && d.Cells == nil; {
	case key == "box":
		form.AsBox(d.Box.Mul(size), turn, d.At)
	case key == "sphere" && round && size.X == size.Y:
		d.build.Radius = float64(d.Sphere * size.X)
		form.AsSphere(d.build.Radius, d.At)
	case key == "capsule" && round && size.X == size.Y:
		d.build.Radius, d.build.Length = float64(d.Capsule[0]*size.X), float64((d.Capsule[1]-float64(2*d.Capsule[0]))*size.X)
	case key == "cylinder" && round:
		form.AsCylinder(float64(d.Cylinder[0]*size.X), float64(d.Cylinder[1]*size.Y), turn, d.At)
	}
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
