package roll

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// A ball's dents are a depth at each vertex of a globe in its own frame, so
// they turn with it, and there is room for any number.
const (
	around, poleToPole = 32, 16
	globeVertices      = around*(poleToPole-1) + 2
	deepestDent        = 0.5 // of the radius
	narrowestDent      = 0.3 // of the radius; a narrower one could fall between the vertices
)

type dents [globeVertices]uint8 // from 0 to deepestDent

// Dent is the size of the dents that a group's balls get, in metres.
type Dent struct {
	Radius, Depth func(*formula.Context) float64
}

type denting struct {
	world  *state.World
	globe  *geom.Mesh
	depths ecs.Component[dents]
	sizes  map[*state.Group]Dent
}

func newDenting(w *state.World) denting {
	globe, _ := shape.Sphere(1, around, poleToPole) // which is within every limit
	return denting{w, globe, ecs.Register[dents](w.World, "dents"), map[*state.Group]Dent{}}
}

// AddDent makes collisions dent a group's balls.
func (s *System) AddDent(g *state.Group, size Dent) {
	s.dents.sizes[g] = size
	g.Require(s.dents.depths.ID())
}

// strike dents a ball on the side that lies a way from its centre.
func (d *denting) strike(b *ball, way geom.Vec3) {
	depths := d.depths.At(b.table, b.row)
	if depths == nil {
		return
	}
	ctx, size := d.world.Context(0), d.sizes[b.group]
	ctx.Table, ctx.Row = b.table, b.row
	width, depth := max(size.Radius(ctx)/b.radius, narrowestDent), geom.Clamp(size.Depth(ctx)/b.radius/deepestDent, 0, 1)
	centre := b.orientation.Inverse().Rotate(way.Unit())
	for i, v := range d.globe.Vertices {
		if away := v.Sub(centre); away.Dot(away) < width*width {
			profile := float64((1 + geom.Cos(math.Pi*away.Len()/width)) / 2)
			depths[i] = max(depths[i], uint8(math.Round(depth*profile*math.MaxUint8)))
		}
	}
}

// Skin fills in a mesh with a ball's, in its own frame and at radius 1. It reports whether that is dented.
func (s *System) Skin(e ecs.Entity, into *geom.Mesh) (dented bool) {
	globe := s.dents.globe
	into.Vertices, into.Faces = append(into.Vertices[:0], globe.Vertices...), globe.Faces
	if depths := s.dents.depths.Get(s.world.World, e); depths != nil {
		for i, depth := range depths {
			into.Vertices[i] = globe.Vertices[i].Scale(1 - float64(float64(depth)*(deepestDent/math.MaxUint8)))
			dented = dented || depth > 0
		}
	}
	return dented
}
