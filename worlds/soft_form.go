package worlds

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/fabric"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/tetra"
)

// A scene has at most this many particles. With their elements, they are a few million entities.
const maxParticles = 1 << 20

var errTooMuchSoft = fmt.Errorf("the scene's soft things would pass the limit of %d particles or %d tetrahedra in all", maxParticles, tetra.MaxTets)

// softRoom counts what a scene's soft things have taken of those limits.
type softRoom struct {
	particles, tets int
	overrun         bool
}

func (r *softRoom) take(form *state.Soft) error {
	r.particles, r.tets = r.particles+len(form.Rest), r.tets+len(form.Tets)
	if r.overrun = r.particles > maxParticles || r.tets > tetra.MaxTets; r.overrun {
		return errTooMuchSoft
	}
	return nil
}

// countParticles refuses too many vertices before any are made particles, which is slow.
func (b *builder) countParticles() {
	vertices := 0
	for _, entry := range b.file.Soft {
		def := &entry.Value
		if def.Shape == nil || def.Type == stuffs[state.Flesh] {
			continue
		}
		if shape := cmp.Or(b.shapes.InPlace(def.Shape), b.world.Shape(def.Shape.Text)); shape != nil {
			vertices += len(shape.Mesh.Vertices)
		}
		if b.softRoom.overrun = vertices > maxParticles; b.softRoom.overrun {
			b.report.Errorf(def.Shape.Pos, "the shape of %s cannot be simulated as %s: %v", entry.Name, def.Type, errTooMuchSoft)
			return
		}
	}
}

// formSoft makes a soft thing's particles and cells from its shape, or reports why it cannot.
func (b *builder) formSoft(one *soft, stuff state.Stuff) {
	b.onlyFor(one.Node, "cut", stuff == state.Cloth, "cloth")
	b.onlyFor(one.Node, "cell_size", stuff == state.Flesh, "a solid")
	b.onlyFor(one.Node, "membrane", stuff == state.Flesh, "a solid")
	b.onlyFor(one.Node, "display", stuff == state.Cloth || stuff == state.Flesh, "cloth or a solid")
	if one.shape.Scale == (geom.Vec3{}) {
		return // it stands in for a shape that was wrong
	}
	var display *geom.Mesh
	if one.Display != nil {
		if found := b.shapes.Find(one.Display); found != nil {
			display = found.Mesh
		}
	}
	form := &state.Soft{Group: one.Group, Stuff: stuff, Shape: one.shape}
	var err error
	switch {
	case b.softRoom.overrun:
		return // once is enough to say so, and forming more would take time without end
	case stuff == state.Cloth:
		err = b.formCloth(one, form, display)
	case stuff == state.Flesh:
		err = formSolid(form, one.CellSize, display)
	default:
		one.source, err = formLines(form)
	}
	if err == nil && !b.copySoft(one, form) {
		return
	}
	if err == nil {
		err = b.softRoom.take(form)
	}
	if err != nil {
		b.report.Errorf(one.Shape.Pos, "the shape of %s cannot be simulated as %s: %v", one.Name, one.Type, err)
		return
	}
	centre, radius := geom.Bound(form.Original...).Centre(), 0.0
	for _, p := range form.Original {
		radius = max(radius, p.Sub(centre).Len())
	}
	const swell = 1.1 // for its thickness, which is not yet known
	one.thing, one.points = b.constrain.AddThing(form, one.sources(form), b.propel.Lot(centre, swell*radius)), []geom.Vec3{centre}
}

func (b *builder) formCloth(one *soft, form *state.Soft, display *geom.Mesh) error {
	cloth := fabric.Prepare(one.shape.Mesh)
	if cloth.Degenerate > 0 {
		b.report.Warnf(one.Shape.Pos, "the shape of %s: faces without area were dropped: %d", one.Name, cloth.Degenerate)
	}
	if cloth.Doubled > 0 {
		b.report.Warnf(one.Shape.Pos, "the shape of %s: the backs of double-sided faces were dropped: %d", one.Name, cloth.Doubled)
	}
	if one.Cut != nil {
		if knife := b.shapes.Find(one.Cut); knife != nil && cloth.Cut(knife.Mesh) == 0 {
			b.report.Warnf(one.Cut.Pos, "this cuts nothing of %s: it must run along or through the cloth, for more than one edge", one.Name)
		}
	}
	// A sliver that is left out of a face can leave a vertex with no triangle, and so no mass.
	form.Triangles = shape.Triangles(cloth.Mesh)
	if len(form.Triangles) == 0 {
		return errors.New("it has no faces")
	}
	used := newRenumbering(cloth.Mesh.Vertices)
	for i := range form.Triangles {
		used.keep(form.Triangles[i][:])
	}
	form.Rest, one.source = used.close(cloth.Source)
	if display != nil {
		form.Display = tetra.OnCloth(display, form.Rest, form.Triangles)
	}
	return nil
}

func formSolid(form *state.Soft, cell float64, display *geom.Mesh) error {
	if mesh := form.Shape.Mesh; cell == 0 {
		const cubes = 1000
		size := mesh.Bounds().Size()
		cell = max(geom.Pow(math.Abs(mass.OfMesh(mesh).Volume)/cubes, 1.0/3), max(size.X, size.Y, size.Z)/cubes)
	}
	solid, err := tetra.Fill(form.Shape.Mesh, cell)
	if err != nil {
		return err
	}
	form.Rest, form.Tets, form.Triangles = solid.Vertices, solid.Tets, solid.Surface()
	if display != nil {
		form.Display = tetra.InSolid(display, solid)
	}
	return nil
}

// formLines joins lines where their vertices touch, so that they may branch.
func formLines(form *state.Soft) (source []int32, err error) {
	welded, merged := shape.WeldInPlace(form.Shape.Mesh)
	source = make([]int32, len(welded.Vertices))
	for old := len(merged) - 1; old >= 0; old-- {
		source[merged[old]] = int32(old)
	}
	for _, line := range welded.Lines {
		for i := 1; i < len(line); i++ {
			if line[i-1] != line[i] {
				form.Segments = append(form.Segments, [2]int32{line[i-1], line[i]})
			}
		}
	}
	if len(form.Segments) == 0 {
		return nil, errors.New(`it has no lines; give it "line", or an OBJ file with "l" lines`)
	}
	used := newRenumbering(welded.Vertices)
	for i := range form.Segments {
		used.keep(form.Segments[i][:])
	}
	form.Rest, source = used.close(source)
	return source, nil
}

// renumbering drops the points that no cell uses, and keeps the rest in order.
type renumbering struct {
	points  []geom.Vec3
	numbers []int32
	cells   [][]int32
}

func newRenumbering(points []geom.Vec3) *renumbering {
	return &renumbering{points: points, numbers: make([]int32, len(points))}
}

func (r *renumbering) keep(cell []int32) {
	r.cells = append(r.cells, cell)
	for _, point := range cell {
		r.numbers[point] = 1
	}
}

// close rewrites the cells, and returns the points and their sources.
func (r *renumbering) close(sources []int32) (points []geom.Vec3, kept []int32) {
	for i, used := range r.numbers {
		if r.numbers[i] = int32(len(points)); used != 0 {
			points, kept = append(points, r.points[i]), append(kept, sources[i])
		}
	}
	for _, cell := range r.cells {
		for i, point := range cell {
			cell[i] = r.numbers[point]
		}
	}
	return points, kept
}

// restGoals returns where each particle of one copy rests in the shape that its thing is blended toward.
func (b *builder) restGoals(one *soft) (goals []geom.Vec3) {
	own, other := one.shape.Mesh, b.shapes.Find(one.Rest.Shape)
	if other == nil || other.Scale == (geom.Vec3{}) {
		return nil
	}
	if len(other.Mesh.Vertices) != len(own.Vertices) {
		b.report.Errorf(one.Rest.Shape.Pos, "a rest shape needs the same vertices as the shape of %s, but has %d and not %d",
			one.Name, len(other.Mesh.Vertices), len(own.Vertices))
		return nil
	}
	if one.source == nil {
		goals = shape.Morph(one.thing.Original, own, other.Mesh.Vertices, one.thing.MeanLength())
	}
	for _, vertex := range one.source {
		goals = append(goals, other.Mesh.Vertices[vertex])
	}
	return goals
}
