package worlds

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/propel"
)

// bodyFile is the keys of a group of bodies.
type bodyFile struct {
	Shape *doc.Node `key:"shape,required" is:"shape" help:"Its form. The shape's color, friction and keys serve unless the group has its own."`
	spawnKey
	Motion   string     `key:"motion" otherwise:"with keys, keyed; or else dynamic" help:"dynamic, static or keyed."`
	Keys     keys.Track `key:"keys" otherwise:"its shape's" help:"Animate an offset from where each starts, about its centre of mass, by the scene's clock."`
	Velocity *doc.Node  `key:"velocity" is:"expression" unit:"m/s" otherwise:"[0, 0, 0]" help:"At the start."`
	Spin     *doc.Node  `key:"spin" is:"expression" unit:"degrees/s" otherwise:"[0, 0, 0]" help:"At the start, about the world's axes."`
	Wind     *windFile  `key:"wind" help:"Air that carries it along."`
	fractureKeys
	copiesKey
	groupKeys
	bodySettings
}

// bodySettings is those that its states may have too.
type bodySettings struct {
	trait.Body
	forceKey
	colorKey
}

// body is one entry of a scene's bodies.
type body struct {
	*group
	bodyFile
	shape  *state.Shape // nil after an error
	chunks *group       // or nil
	cutBy  chunking
	pieces []solid.Piece // if it is ready-cut

	innerColour color.RGBA
}

// keysChunks reports whether it has chunk_keys, or a file that moves its chunks. Even an empty list of keys holds them still.
func (one *body) keysChunks() bool { return one.Node.Get("chunk_keys") != nil || one.playsFile() }

// playsFile reports whether its chunks follow the animation in their file.
func (one *body) playsFile() bool {
	return solid.Animated(one.cutBy.pieces) && (one.Motion == "" || one.Motion == "keyed")
}

// simulated reports whether forces move it, or its chunks.
func (one *body) simulated() bool { return one.motion == state.Dynamic && !one.keysChunks() }

var motions = map[string]state.Motion{"dynamic": state.Dynamic, "static": state.Static, "keyed": state.Keyed}

func (b *builder) declareBodies() {
	for _, entry := range b.file.Bodies {
		one := &body{bodyFile: entry.Value}
		if one.Shape != nil {
			one.shape = b.shapes.Find(one.Shape)
			if n := one.Shape.Get("enabled"); n != nil {
				b.report.Errorf(n.KeyPos, `a body's shape only gives its form; put "enabled" on the group`)
			}
		}
		// Chunks come first, so that they exist when their fragments are made.
		if one.Fracture != nil {
			b.countFragments(entry.Node, one.Fracture)
			one.cutBy = b.readChunking(one.Fracture.Chunks)
			named := *entry.Node
			named.Key += ".chunks"
			one.chunks = b.declareBody(&named, groupKeys{Origin: one.Origin, Enabled: one.bodyFile.Enabled}, nil)
			one.chunks.look = 0 // its fragments are what is seen
		}
		one.group = b.declareBody(entry.Node, one.groupKeys, one.Spawn)
		if one.chunks == nil {
			one.Realm, one.Rooted = "bodies", ""
		} else {
			one.chunks.Cargo, one.Escape = one.Group, "bodies"
		}
		if one.chunks == nil || one.Activation == nil {
			one.Require(b.world.Rigid.ID())
		}
		b.paintBodies(one, one.group)
		if one.chunks != nil {
			b.paintBodies(one, one.chunks)
		}
		b.chooseMotion(one)
		b.bodies = append(b.bodies, one)
	}
}

func (b *builder) declareBody(n *doc.Node, def groupKeys, spawns *spawn.Definition) *group {
	w := b.world
	g := b.declare(n, kindOf[bodySettings]("bodies", b.settings.Body), def, spawns)
	g.Require(w.Body.ID(), w.Spin.ID(), w.Bulk.ID(), w.Impact.ID())
	g.look, g.Realm, g.Rooted = LookBody, "the pieces of "+g.Name, "each member of "+g.Name+" has its own place in a cut"
	w.BodyGroups = append(w.BodyGroups, g.Group)
	b.population.Kinds[g.Number].Tumbles = true
	return g
}

// paintBodies has each of a group read the paint of its shape where its centre of mass was in that.
func (b *builder) paintBodies(one *body, g *group) {
	if one.shape == nil {
		return
	}
	w := b.world
	g.Floor, g.Painted = []*state.Shape{one.shape}, func(ctx *formula.Context, on *state.Shape) geom.Vec3 {
		if on == one.shape {
			return on.Pose.Apply(w.Bulk.At(ctx.Table, ctx.Row).Centre)
		}
		return on.Start(w.PositionIn(ctx.Table, ctx.Row))
	}
}

func (b *builder) chooseMotion(one *body) {
	if one.shape != nil {
		if len(one.Keys) == 0 {
			one.Keys = one.shape.Keys
		}
		if one.Friction == nil && one.shape.Friction != defaultFriction {
			one.Node.Items = append(one.Node.Items, one.Node.Stand("friction", string(numeral.Append(nil, one.shape.Friction))))
		}
	}
	one.Keys.Check(b.report, one.Fracture != nil)
	motion, known := motions[one.Motion]
	switch at := one.At("motion").Pos; {
	case one.Motion == "" && len(one.Keys) > 0:
		motion = state.Keyed
	case one.Motion != "" && !known:
		b.report.Errorf(at, "unknown motion %q%s", one.Motion, b.report.Suggest(one.Motion, []string{"dynamic", "static", "keyed"}))
	case len(one.Keys) > 0 && motion != state.Keyed:
		b.report.Errorf(at, "%s has keys, so its motion is keyed, not %s", one.Name, one.Motion)
	case len(one.Keys) == 0 && motion == state.Keyed && !one.keysChunks():
		b.report.Errorf(at, `a keyed body needs "keys"`)
	}
	one.motion = motion
}

const defaultFriction = 0.6

// buildBodies makes the models of the bodies, and orders those of tick 0.
func (b *builder) buildBodies() {
	for _, one := range b.bodies {
		switch {
		case one.chunks != nil:
			b.buildRuin(one)
		case one.Activation != nil || one.keysChunks() || one.MaxCopies > 0:
			b.report.Errorf(one.Pos, `activation, chunk_keys and max_copies are for a body that has "fracture"`)
		default:
			b.buildWhole(one)
		}
	}
}

func (b *builder) buildWhole(one *body) {
	start := b.compileLaunch(one, one.group)
	if len(one.Keys) > 0 {
		start = b.propel.AddKeys(one.Group, one.Keys)
	}
	w := b.world
	launch := func(ctx *formula.Context) { start(ctx, *w.Position.At(ctx.Table, ctx.Row)) }
	if one.shape == nil || b.report.Failed() {
		return
	}
	var model solid.Model
	if one.motion == state.Dynamic {
		var repairs []string
		var err error
		model, repairs, err = solid.Whole(one.shape)
		if !b.sound(one, one.Shape, repairs, err) {
			return
		}
	} else {
		model = solid.Fixed(one.shape)
	}
	home := geom.Pose{At: one.shape.Pose.Apply(model.Centre), Turn: one.shape.Pose.Turn}
	if one.Keys.Scales() { // a collider is scaled about its origin
		centred := *one.shape
		centred.Pose = home
		model = solid.Fixed(&centred)
	}
	bulk := state.Bulk{Collider: b.addModel(&model, nil, one), Properties: model.Properties}
	if one.Keys.Scales() {
		w.Swell(bulk.Collider, one.Keys)
		b.models[bulk.Collider].Unscaled = model.Radius
	}
	mould := b.propel.AddMould(propel.Mould{Bulk: bulk, Pose: home, Motion: one.motion, Keys: one.Keys, Launch: launch})
	kind := &b.population.Kinds[one.Number]
	kind.Habitat, kind.Form, kind.Recast = mould, mould.Form, mould.Recast
	if one.Spawn == nil {
		one.points = []geom.Vec3{home.At}
	}
}

// sound reports what was repaired in a body's mesh, or why it cannot be used.
func (b *builder) sound(one *body, at *doc.Node, repairs []string, err error) bool {
	for _, repair := range repairs {
		b.report.Warnf(at.Pos, "the shape of %s: %s", one.Name, repair)
	}
	if err != nil {
		b.report.Errorf(at.Pos, "the shape of %s cannot be a solid body: %v", one.Name, err)
	}
	return err == nil
}

// addModel adds a collider to the world, and what is drawn for it.
func (b *builder) addModel(m *solid.Model, gone []bool, of *body) int32 {
	model := &Model{Mesh: m.Mesh, Inner: m.Inner, Centre: m.Centre, Color: of.shape.Color, InnerColor: of.innerColour, radius: m.Radius}
	b.models = append(b.models, model)
	return b.propel.AddCollider(m.Collider, gone, m.Radius)
}

// meshOf returns the mesh of the bodies that have a collider. A chunk is not drawn, so it has none until it is asked for.
func (b *builder) meshOf(collider int32) *geom.Mesh {
	if mesh := b.models[collider].Mesh; mesh != nil {
		return mesh
	}
	return b.activate.ChunkMesh(collider)
}

// launcher sets a new body going, by its velocity and spin or by its keys. It turns about a centre.
type launcher = func(ctx *formula.Context, centre geom.Vec3)

func (b *builder) compileLaunch(one *body, g *group) launcher {
	w := b.world
	vector := func(n *doc.Node) func(*formula.Context) geom.Vec3 {
		if n == nil {
			return formula.Fixed(formula.Vector, formula.Value{}).Vector
		}
		if !one.simulated() {
			b.report.Errorf(n.KeyPos, "%s is for a body that is simulated; a keyed or static one goes as it is told", n.Key)
		}
		return g.scope.Compile(n, formula.Vector).Vector
	}
	velocityOf, spinOf := vector(one.Velocity), vector(one.Spin)
	return func(ctx *formula.Context, centre geom.Vec3) {
		const fastest = 1e5
		t, row := ctx.Table, ctx.Row
		velocity, spin := velocityOf(ctx), spinOf(ctx).Scale(geom.Degree)
		if !(velocity.Len() <= fastest && spin.Len() <= fastest) {
			ctx.Fault(ctx, g.Pos, "velocity or spin is over the limit of 100,000 m/s or radians a second")
			return
		}
		if one.chunks != nil {
			velocity = velocity.Add(spin.Cross(w.Position.At(t, row).Sub(centre)))
		}
		*w.Velocity.At(t, row), *w.Spin.At(t, row) = velocity, spin
	}
}

// addForces has a group's force, and its states', act on it with its wind.
func (b *builder) addForces(g *group, manners []manner) {
	var forces propel.Forces
	for _, m := range manners {
		forces.ByState = append(forces.ByState, m.plan.Force)
	}
	forces.Wind, forces.Drag = g.wind.readers()
	if forces.Wind != nil || slices.ContainsFunc(manners, func(m manner) bool { return m.plan.Force != nil }) {
		b.propel.AddForces(g.Group, forces)
	}
}
