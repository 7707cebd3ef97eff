package scene

import (
	"maps"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// canvas is a mesh with its paints, and the scope of the expressions that are read at each vertex.
type canvas struct {
	state.Scope
	mesh    *geom.Mesh
	layers  map[string][]float64 // by vertex
	further map[string]func(geom.Vec3) float64
	vertex  int
}

// newCanvas returns the canvas of a mesh that was subdivided from another, or is it, with that one's paints.
func newCanvas(w *state.World, report *diag.Report, fine, coarse *geom.Mesh, own map[string][]float64) *canvas {
	c := &canvas{Scope: state.Scope{World: w, Report: report}, mesh: fine, layers: map[string][]float64{}}
	sample := sampler(coarse)
	for name, values := range own {
		c.layers[name] = slices.Clip(values) // subdividing keeps the old vertices first
		for _, v := range fine.Vertices[len(values):] {
			value, _ := sample(values, v)
			c.layers[name] = append(c.layers[name], value)
		}
	}
	return c
}

// Field compiles a number that is read at any point, with x, y, z and position, and further names of the caller's.
func Field(n *doc.Node, scope state.Scope, further map[string]func(geom.Vec3) float64) func(geom.Vec3) float64 {
	c := &canvas{Scope: scope, mesh: &geom.Mesh{Vertices: make([]geom.Vec3, 1)}, further: further}
	read, ctx := c.compile(n, formula.Number).Number, c.context()
	return func(p geom.Vec3) float64 {
		c.mesh.Vertices[0] = p
		ctx.Moment, ctx.Era = ctx.Moment+1, ctx.Era+1
		return read(ctx)
	}
}

// sampler returns what reads a mesh's vertex values at its nearest point, and gives the distance to that.
func sampler(m *geom.Mesh) func(values []float64, p geom.Vec3) (value, distance float64) {
	finder := sync.OnceValue(func() shape.Finder { return shape.FinderOf(m) })
	return func(values []float64, p geom.Vec3) (value, distance float64) {
		at, c, _ := finder().Nearest(p)
		weights := shape.Weights(at, m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]])
		return weights.Dot(geom.Vec3{X: values[c[0]], Y: values[c[1]], Z: values[c[2]]}), at.Sub(p).Len()
	}
}

func (c *canvas) Name(name string, at diag.Pos) (formula.Expr, bool) {
	read := map[string]func(*formula.Context) float64{
		"x":     func(*formula.Context) float64 { return c.mesh.Vertices[c.vertex].X },
		"y":     func(*formula.Context) float64 { return c.mesh.Vertices[c.vertex].Y },
		"z":     func(*formula.Context) float64 { return c.mesh.Vertices[c.vertex].Z },
		"index": func(*formula.Context) float64 { return float64(c.vertex) },
	}[name]
	switch values := c.layers[name]; {
	case values != nil:
		return formula.OfNumber(func(*formula.Context) float64 { return values[c.vertex] }), true
	case c.further[name] != nil:
		at := c.further[name]
		return formula.OfNumber(func(*formula.Context) float64 { return at(c.mesh.Vertices[c.vertex]) }), true
	case read != nil:
		return formula.OfNumber(read), true
	case name == "position":
		return formula.OfVector(func(*formula.Context) geom.Vec3 { return c.mesh.Vertices[c.vertex] }), true
	}
	return c.Scope.Name(name, at)
}

func (c *canvas) Names() []string {
	return slices.AppendSeq(slices.AppendSeq(c.Scope.Names(), maps.Keys(c.layers)), maps.Keys(c.further))
}

func (c *canvas) compile(n *doc.Node, want formula.Type) formula.Expr {
	compiler := c.Compiler()
	compiler.Scope = c
	return compiler.Compile(n, want)
}

func (c *canvas) context() *formula.Context {
	return &formula.Context{Fault: func(_ *formula.Context, at diag.Pos, cause string) { c.Report.Errorf(at, "%s", cause) }}
}

func (c *canvas) forVertices(do func(*formula.Context)) {
	ctx := c.context()
	for c.vertex = range c.mesh.Vertices {
		ctx.Moment, ctx.Era = uint64(c.vertex), uint64(c.vertex)
		do(ctx)
	}
}

// displace moves each vertex by a vector, or up by a number.
func (c *canvas) displace(by *doc.Node) {
	e := c.compile(by, formula.Any)
	if e.Type != formula.Vector {
		height := c.compile(by, formula.Number).Number
		e.Vector = func(ctx *formula.Context) geom.Vec3 { return geom.Vec3{Y: height(ctx)} }
	}
	c.forVertices(func(ctx *formula.Context) { c.mesh.Vertices[c.vertex] = c.mesh.Vertices[c.vertex].Add(e.Vector(ctx)) })
}

// paint adds layers in order, so that each may read those before it, and returns all the paints.
func (c *canvas) paint(layers doc.Named[*doc.Node]) (paints []state.Paint) {
	for _, layer := range layers {
		read, values := c.compile(layer.Node, formula.Number).Number, make([]float64, len(c.mesh.Vertices))
		c.forVertices(func(ctx *formula.Context) { values[c.vertex] = read(ctx) })
		if slices.ContainsFunc(values, func(x float64) bool { return !geom.Finite(x) }) {
			c.Report.Errorf(layer.Node.Pos, "the paint %s is infinite at some vertex", layer.Name)
		}
		c.layers[layer.Name] = values
	}
	sample := sampler(c.mesh)
	for _, name := range slices.Sorted(maps.Keys(c.layers)) {
		values := c.layers[name]
		paints = append(paints, state.Paint{Name: name, At: func(p geom.Vec3) (float64, float64) { return sample(values, p) }})
	}
	return paints
}
