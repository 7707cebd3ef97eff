package worlds

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/solid"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/activate"
)

type fractureKeys struct {
	Fracture   *fractureFile   `key:"fracture" help:"Cut it into chunks, and those into fragments."`
	Activation *activationFile `key:"activation" help:"Chunks carry their fragments until these break away. Without it, all are active from the start."`
	ChunkKeys  []chunkKeysFile `key:"chunk_keys" help:"Chunks follow the keys of the first entry that fits them, or else stand still."`
}

type fractureFile struct {
	doc.Origin
	Chunks     *doc.Node `key:"chunks" is:"expression" otherwise:"1" help:"A count up to 10,000; a list of cell points, in the world; or a file or shape of ready-cut pieces."`
	Fragments  int       `key:"fragments" min:"1" max:"1000000" otherwise:"one for each chunk" help:"How many in all. A cell of a concave shape may fall into several."`
	Weight     *doc.Node `key:"weight" is:"expression" otherwise:"even" help:"How dense the fragments are at a point. It may read x, y, z, position, the shape's paints, and crack: the distance to a cut between chunks, which is infinite if there is none."`
	Seed       int64     `key:"seed" otherwise:"0" help:"Another cuts it anew."`
	InnerColor *doc.Node `key:"inner_color" is:"colour" otherwise:"terracotta" help:"Of the faces that the cuts make."`
}

type activationFile struct {
	PartnerRadius *doc.Node `key:"partner_radius" is:"expression" unit:"m" otherwise:"twice a fragment's width" help:"How far a fragment looks for its partner. It may read x, y, z, position and the shape's paints. A width is the side of a cube of the mean volume."`
	Threshold     *doc.Node `key:"threshold" is:"expression" unit:"m" otherwise:"a third of a fragment's width" help:"How much further apart than they began two partners must be."`
	Impulse       *doc.Node `key:"impulse" is:"expression" unit:"N·s" otherwise:"never" help:"A harder blow than this also activates a fragment."`
	VelocityScale *doc.Node `key:"velocity_scale" is:"expression" otherwise:"1" help:"Times the velocity that it starts with."`
	SpinScale     *doc.Node `key:"spin_scale" is:"expression" otherwise:"1" help:"Times its chunk's spin."`
	Preview       bool      `key:"preview" help:"Only mark what would break: it reads as active and is drawn red, but stays on its chunk."`
}

type chunkKeysFile struct {
	Where *doc.Node  `key:"where" default:"true" is:"expression" help:"Chooses chunks, by where they start."`
	Keys  keys.Track `key:"keys,required" help:"Animate an offset, about the chunk's centre."`
}

// maxFragments is how many a fractured body may have, in all its copies, and how many a scene may cut.
const maxFragments = 1_000_000

func (b *builder) buildRuin(one *body) {
	w, played := b.world, map[uint32]launcher{}
	one.chunks.Require(w.Rigid.ID())
	b.checkRuin(one)
	def := activate.Definition{
		ChunkGroup: one.chunks.Group, FragmentGroup: one.Group,
		AddCollider: func(m *solid.Model, gone []bool) int32 { return b.addModel(m, gone, one) },
		LaunchChunk: b.compileChunkLaunch(one, played), LaunchFragment: b.compileLaunch(one, one.group),
	}
	one.Activate = func(*formula.Context) {} // so that its behaviour may ask, even if this goes wrong
	grain := new(float64)
	var partnerRadius func(geom.Vec3) float64
	if one.Activation != nil {
		def.Rules, partnerRadius = b.compileRules(one, grain), b.compilePartnerRadius(one, grain)
	}
	def.Ruin = b.cut(one)
	if def.Ruin == nil {
		return
	}
	*grain = def.Grain()
	if one.playsFile() {
		for i, chunk := range def.Chunks {
			if motion := one.pieces[chunk.Source].Motion; motion != nil {
				played[uint32(i)] = b.propel.AddKeys(one.chunks.Group, motion)
			}
		}
	}
	if one.Activation != nil {
		def.Pair(partnerRadius)
	}
	b.addRuin(one, def)
}

// addRuin makes room for the copies of a body that has been cut, and lets them be spawned.
func (b *builder) addRuin(one *body, def activate.Definition) {
	def.Frame = one.shape.Pose
	limit := min((maxFragments-b.copied)/len(def.Fragments), maxChunks/len(def.Chunks))
	def.Copies = b.countCopies(one.group, one.copiesKey, len(def.Fragments), limit)
	if def.Copies == 0 {
		return
	}
	centre, radius := def.Frame.Apply(def.Centre), 0.0
	for i := range def.Fragments {
		radius = max(radius, def.Fragments[i].Centre.Sub(def.Centre).Len()+def.Fragments[i].Radius)
	}
	b.copied += (def.Copies - 1) * len(def.Fragments)
	def.Repeat(def.Copies)
	build, quit := b.activate.Add(def)
	b.population.AddAssembly(one.Group, spawn.Assembly{Most: def.Copies, Centre: centre, Build: build}, b.propel.Lot(centre, radius))
	kind := &b.population.Kinds[one.Number]
	kind.Quit, kind.Closed, one.points = quit, one.playsFile(), []geom.Vec3{centre}
}

func (b *builder) checkRuin(one *body) {
	b.population.Kinds[one.chunks.Number].Closed = true
	if one.Spawn != nil && one.playsFile() {
		b.report.Errorf(one.At("spawn").KeyPos, "%s is where the animation of its chunks puts it, so it takes no spawn", one.Name)
	}
	if one.Activation == nil && !one.simulated() {
		b.report.Errorf(one.Pos, `without "activation" every fragment of %s is active from the start, so nothing would be keyed or static`, one.Name)
	}
	if colour := one.Fracture.InnerColor; colour != nil {
		one.innerColour = scene.Colour(b.report, colour)
	}
}

// gangChunks makes configuring a fractured body reach its chunks too.
func (b *builder) gangChunks() {
	for _, one := range b.bodies {
		if one.chunks == nil {
			continue
		}
		for _, key := range append(slices.Clone(one.kind.keys), "enabled", "wind.velocity", "wind.drag") {
			if knob := b.knobs[one.path(key)]; knob != nil {
				b.knobs[one.path(key)] = trait.Ganged{b.knobs[one.chunks.path(key)], knob}
				delete(b.knobs, one.chunks.path(key))
			}
		}
	}
}

// compileChunkLaunch comes before the cut, which gives by index the chunks that their file moves.
func (b *builder) compileChunkLaunch(one *body, played map[uint32]launcher) launcher {
	if one.simulated() {
		return b.compileLaunch(one, one.chunks)
	}
	var fits []func(*formula.Context) bool
	var starts []launcher
	for _, entry := range one.ChunkKeys {
		entry.Keys.Check(b.report, true)
		if entry.Where != nil {
			fits = append(fits, one.chunks.scope.Compile(entry.Where, formula.Bool).Bool)
			starts = append(starts, b.propel.AddKeys(one.chunks.Group, entry.Keys))
		}
	}
	var whole launcher
	if len(one.Keys) > 0 {
		whole = b.propel.AddKeys(one.chunks.Group, one.Keys)
	}
	w := b.world
	return func(ctx *formula.Context, centre geom.Vec3) {
		play := played[w.Identity.At(ctx.Table, ctx.Row).Index]
		switch i := slices.IndexFunc(fits, func(fit func(*formula.Context) bool) bool { return fit(ctx) }); {
		case i >= 0:
			starts[i](ctx, *w.Position.At(ctx.Table, ctx.Row))
		case play != nil:
			play(ctx, *w.Position.At(ctx.Table, ctx.Row))
		case whole != nil:
			whole(ctx, centre)
		default:
			w.Rigid.At(ctx.Table, ctx.Row).Motion = state.Static
		}
	}
}

// compilePartnerRadius returns what gives it for a point in the frame of the body's shape.
func (b *builder) compilePartnerRadius(one *body, grain *float64) func(geom.Vec3) float64 {
	n := one.Activation.PartnerRadius
	if n == nil {
		return func(geom.Vec3) float64 { return 2 * *grain }
	}
	if x, plain := n.Number(); plain && x <= 0 {
		b.report.Errorf(n.Pos, "partner_radius must be above 0, not %s", n.Shown())
	}
	return b.fieldOn(one, n, map[string]func(geom.Vec3) float64{})
}

// compileRules comes before the cut, so that its errors are reported even if that fails. The cut gives the grain.
func (b *builder) compileRules(one *body, grain *float64) *activate.Rules {
	number := func(n *doc.Node, otherwise, most float64) func(*formula.Context) float64 {
		if n == nil {
			return formula.Fixed(formula.Number, formula.Scalar(otherwise)).Number
		}
		e := one.scope.Compile(n, formula.Number)
		if e.Constant && (e.Number(nil) < 0 || e.Number(nil) > most) {
			b.report.Errorf(n.Pos, "%s must be from 0 to %g, not %s", n.Key, most, n.Shown())
		}
		return func(ctx *formula.Context) float64 { return geom.Clamp(e.Number(ctx), 0, most) }
	}
	const mostScale = 1000
	def, never := one.Activation, math.Inf(1)
	rules := &activate.Rules{
		Threshold: number(def.Threshold, 0, never), Impulse: number(def.Impulse, never, never),
		VelocityScale: number(def.VelocityScale, 1, mostScale), SpinScale: number(def.SpinScale, 1, mostScale), Preview: def.Preview,
	}
	if def.Threshold == nil {
		rules.Threshold = func(*formula.Context) float64 { return *grain / 3 }
	}
	return rules
}
