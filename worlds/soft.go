package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/constrain"
)

// softFile is the keys of a soft thing.
type softFile struct {
	Type     string            `key:"type,required" help:"cloth, solid, string, or hair: a string that also twists."`
	Shape    *doc.Node         `key:"shape,required" is:"shape" help:"Its form at rest: faces for cloth, a closed mesh for a solid, and lines for a string or hair."`
	CellSize float64           `key:"cell_size" above:"0" max:"1e6" unit:"m" otherwise:"enough for about 6,000" help:"The edge of the tetrahedra that fill a solid. Parts much thinner than it are lost."`
	Mass     string            `key:"mass" default:"varying" help:"varying gives each particle the mass of what is round it, and uniform shares it equally."`
	Cut      *doc.Node         `key:"cut" is:"shape" help:"A line or surface that splits cloth along its nearest edges, for a weld of the group to itself to hold and tear."`
	Display  *doc.Node         `key:"display" is:"shape" help:"A finer mesh that a cloth or solid carries, and is drawn as."`
	Start    *startFile        `key:"start" help:"Deforms the starting pose. The rest shape stays."`
	Rest     *restFile         `key:"rest" help:"Changes the rest shape as it runs."`
	Velocity *doc.Node         `key:"velocity" is:"expression" unit:"m/s" otherwise:"[0, 0, 0]" help:"Of each particle at the start."`
	Wind     *windFile         `key:"wind" help:"Air that carries it along."`
	Spawn    *spawn.Definition `key:"spawn" otherwise:"one, where its shape is" help:"Where and how many copies to make."`
	copiesKey
	weaveKeys
	Membrane *weaveKeys `key:"membrane" help:"Cloth on a solid's surface. The stiffer its bend, the wider its wrinkles."`
	groupKeys
	softSettings
}

// softSettings is those that its states may have too.
type softSettings struct {
	trait.Matter
	forceKey
	colorKey
}

type startFile struct {
	Scale geom.Vec3 `key:"scale,required" min:"-1000" max:"1000" help:"[x, y, z], about its centre."`
}

type restFile struct {
	Shape    *doc.Node `key:"shape" is:"shape" help:"Another with the same vertices, in the same order."`
	Blend    *doc.Node `key:"blend,live" is:"expression" otherwise:"1" help:"How far the rest shape is toward that one, from 0 to 1."`
	Position *doc.Node `key:"position,live" is:"expression" unit:"m" help:"Or else where each particle is to rest, as in rest_position * (1 + time)."`
}

// soft is one entry of a scene's soft things.
type soft struct {
	*group
	softFile
	shape  *state.Shape     // nil after an error,
	thing  *constrain.Thing // as is this
	source []int32          // by particle of one copy: its vertex of the shape; nil for a solid
}

var (
	stuffs    = []string{state.Cloth: "cloth", state.Flesh: "solid", state.Cord: "string", state.Hair: "hair"}
	densities = []float64{state.Cloth: 0.2, state.Flesh: 1000, state.Cord: 0.05, state.Hair: 0.05}
)

func (b *builder) declareSofts() {
	b.countParticles()
	for _, entry := range b.file.Soft {
		one := &soft{softFile: entry.Value}
		one.group = b.declare(entry.Node, kindOf[softSettings]("soft", b.settings.Matter), one.groupKeys, one.Spawn)
		one.look = LookParticle
		one.Require(b.world.Matter.ID(), b.world.Impact.ID())
		b.softs = append(b.softs, one)
		stuff := b.choose(entry.Node.Get("type"), one.Type, stuffs...)
		if one.Shape != nil {
			one.shape = b.shapes.Find(one.Shape)
			for _, stray := range [...]struct{ key, home string }{{"keys", "a pin"}, {"enabled", "the group"}} {
				if n := one.Shape.Get(stray.key); n != nil {
					b.report.Errorf(n.KeyPos, "a soft thing's shape only gives its form; put %q on %s", stray.key, stray.home)
				}
			}
		}
		if stuff >= 0 && one.shape != nil {
			b.formSoft(one, state.Stuff(stuff))
		}
		if one.Uncertain = one.Uncertain || one.thing == nil; one.thing != nil {
			assume(one.Node, "density", densities[stuff])
			if one.shape.Friction != defaultFriction {
				assume(one.Node, "friction", one.shape.Friction)
			}
			assume(one.Node, "thickness", min(one.thing.MeanLength()/4, 1000))
			one.thing.UniformMass = b.choose(one.Node.Get("mass"), one.Mass, "varying", "uniform") == 1
			b.declareWeave(one)
		}
	}
}

// compileSofts gives the soft things their expressions, once all names are known.
func (b *builder) compileSofts() {
	for _, one := range b.softs {
		t := one.thing
		if t == nil {
			continue
		}
		if one.Start != nil {
			t.StartScale = one.Start.Scale
		}
		if one.Velocity != nil {
			t.Launch = one.scope.Compile(one.Velocity, formula.Vector).Vector
		}
		if one.Rest != nil {
			b.compileRest(one)
		}
	}
}

func (b *builder) addField(f *trait.Field) *trait.Field {
	b.knobs[f.Path] = f
	return f
}

func (b *builder) compileRest(one *soft) {
	rest, t, def := one.Rest, one.thing, one.Node.Get("rest")
	b.onlyFor(def, "blend", rest.Shape != nil, `a rest with a "shape"`)
	if (rest.Shape == nil) == (rest.Position == nil) {
		b.report.Errorf(def.Pos, `rest needs either "shape" or "position"`)
		return
	}
	if rest.Position != nil {
		t.Reshape(b.addField(trait.NewField(one.scope, one.path("rest.position"), rest.Position)).Read)
		return
	}
	assume(def, "blend", 1)
	blend, goals := b.addField(trait.NewNumberField(one.scope, one.path("rest.blend"), def.Get("blend"))), b.restGoals(one)
	identity := b.world.Identity
	t.Reshape(func(ctx *formula.Context) geom.Vec3 {
		i := int32(identity.At(ctx.Table, ctx.Row).Index)
		return t.Laid[i].Lerp(t.CopyOf(i).Apply(goals[int(i)%len(goals)]), blend.Number(ctx))
	})
}

// addSoftForces has a soft group's force, and its states', act on it with its wind.
func (b *builder) addSoftForces(g *group, manners []manner) {
	t := b.softs[slices.IndexFunc(b.softs, func(one *soft) bool { return one.group == g })].thing
	if t == nil {
		return
	}
	for _, m := range manners {
		t.Forces = append(t.Forces, m.plan.Force)
	}
	t.Wind, t.Drag = g.wind.readers()
}
