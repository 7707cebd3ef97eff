package spawn

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Assembly is how to spawn a thing of many entities: a soft thing, or a fractured body.
// One of its group stands in for each copy until a place has been found.
type Assembly struct {
	Most   int       // how many copies there can ever be: their solver sets room aside as the scene loads
	Centre geom.Vec3 // of the thing, where its shape is
	Build  func(Copy)

	made *uint32 // a resource
}

// Copy is one of an assembly's that is to be built.
type Copy struct {
	geom.Pose // which takes it from where its shape is
	Number    int
	First     bool // its group starts with it

	population *Population
	recipe     *Recipe
	row        int // of the recipe's table
}

// AddAssembly has a group's spawns make copies of a thing, in a habitat.
func (p *Population) AddAssembly(g *state.Group, a Assembly, in state.Habitat) {
	a.made = ecs.NewResource[uint32](p.world.World, "copies of "+g.Name)
	kind := &p.Kinds[g.Number]
	kind.Assembly, kind.Habitat, kind.Closed, kind.Tumbles = &a, in, false, true
}

// admits returns why so many more copies of a group cannot be made, or nil. The assembly may be nil.
func (a *Assembly) admits(g *state.Group, count int) error {
	if a != nil && count > a.Most-int(*a.made) {
		return fmt.Errorf(`%s has room for %d copies in all, and this makes %d; raise its "max_copies"`, g.Name, a.Most, int(*a.made)+count)
	}
	return nil
}

// assemble builds a copy in place of the context's entity.
func (p *Population) assemble(ctx *formula.Context, a *Assembly, r *Recipe, row int) {
	w := p.world
	at, turn := *w.Position.At(ctx.Table, ctx.Row), *w.Orientation.At(ctx.Table, ctx.Row)
	_ = w.Despawn(state.Self(ctx)) // it is alive
	p.assembling = true
	a.Build(Copy{geom.Pose{At: at.Sub(turn.Rotate(a.Centre)), Turn: turn}, int(*a.made), r.once && r.Rate == nil, p, r, row})
	p.assembling = false
	*a.made++
}

// Make is Population.Make with the variables that the copy's spawn gives. Each is given to finish once it has its traits.
func (c *Copy) Make(g *state.Group, count int, place func(ctx *formula.Context, i int), finish func(*formula.Context)) bool {
	from := c.recipe
	if from.group != g {
		from = nil
	}
	return c.population.make(g, count, from, c.row, place, finish)
}
