package worlds

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// Surface is a mesh that walkers or balls live on, or that sand rests at.
type Surface struct {
	Name  string
	Mesh  *geom.Mesh // which is never changed
	Color color.RGBA // clear unless the scene gives one
	Sand  bool       // an entity is its sand

	// If it has walkers, these are by face: where one stands, along what, and the room that it has there.
	Centres, Normals []geom.Vec3
	Sizes            []float64

	land *state.Land
}

func (w *World) surfaces(all []Surface) []Surface {
	for _, land := range w.view.lands {
		s := Surface{Name: land.Name, Mesh: land.Mesh, Color: land.Shape.Color, Sand: land.Sand != nil && land.Sand.Members.Len() > 0, land: land}
		if slices.ContainsFunc(w.groups, func(g *group) bool { return g.Land == land && g.Has(w.state.Hop.ID()) }) {
			faces := land.Network()
			s.Centres, s.Normals, s.Sizes = faces.Centres, faces.Normals, faces.Sizes
		}
		all = append(all, s)
	}
	return all
}

// Forms is the part of a frame that is too large to work out unless it is asked for. Only
// worlds and recordings implement it, and it may gain methods.
type Forms interface {
	// Skin fills in an entity's, and reports whether it has one. Sand's is in world
	// space. A ball's is in its own frame, at radius 1.
	Skin(e *Entity, into *Skin) bool
	// Pellets appends the growth of the pellet on each face of a surface that has walkers, from 0 to 1.
	Pellets(growth []float32, of *Surface) []float32
	// Act returns all that poses an agent: its stride, and whatever else it has.
	Act(e *Entity) Act
}

type forms struct{ world *World }

func (f forms) Pellets(growth []float32, of *Surface) []float32 {
	return f.world.view.walk.Pellets(of.land, growth)
}

// Model is the form of a body, which never changes. Its vertex v is at Position + Orientation·(v − Centre)·[Entity.Scale].
type Model struct {
	Mesh   *geom.Mesh
	Inner  []bool // by face: a cut made it. It is nil if none did
	Centre geom.Vec3

	Color, InnerColor color.RGBA // clear unless the scene gives them

	Unscaled float64 // if keys scale it, the Radius of a body that is just as large as its Mesh; or else 0

	radius float64
}

// Scale returns how much larger than its model a body is. It is 1 unless keys scale it.
func (e *Entity) Scale() float64 {
	if e.Model == nil || e.Model.Unscaled == 0 {
		return 1
	}
	return e.Radius / e.Model.Unscaled
}

// Skin is the present form of something that deforms. The zero value is ready, and using one again saves allocating.
type Skin struct {
	Mesh   geom.Mesh
	Depths []float32 // for sand: how far each vertex is pressed, in metres
	Dented bool      // for a ball
}

func (f forms) Skin(e *Entity, into *Skin) bool {
	switch w := f.world; e.Look {
	case LookSand:
		into.Depths = w.view.sand.Pose(w.groups[e.Group].Group, &into.Mesh, into.Depths)
	case LookBall:
		into.Dented = w.view.roll.Skin(e.Handle, &into.Mesh)
	default:
		return false
	}
	return true
}
