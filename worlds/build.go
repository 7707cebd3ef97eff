package worlds

import (
	"fmt"

	"github.com/jostle/jostle/internal/action"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/place"
	"github.com/jostle/jostle/internal/probe"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/internal/words"
	"github.com/jostle/jostle/systems/activate"
	"github.com/jostle/jostle/systems/animate"
	"github.com/jostle/jostle/systems/avoid"
	"github.com/jostle/jostle/systems/barrier"
	"github.com/jostle/jostle/systems/behave"
	"github.com/jostle/jostle/systems/collide"
	"github.com/jostle/jostle/systems/constrain"
	"github.com/jostle/jostle/systems/measure"
	"github.com/jostle/jostle/systems/navigate"
	"github.com/jostle/jostle/systems/propel"
	"github.com/jostle/jostle/systems/rigid"
	"github.com/jostle/jostle/systems/roll"
	"github.com/jostle/jostle/systems/sand"
	"github.com/jostle/jostle/systems/steer"
	"github.com/jostle/jostle/systems/terrain"
	"github.com/jostle/jostle/systems/touch"
	"github.com/jostle/jostle/systems/walk"
)

// builder makes one world. What is wrong goes to the report, and building goes on to find more.
type builder struct {
	*loader
	file  sceneFile
	world *state.World
	scope state.Scope // of the scene's own expressions
	lone  *doc.Node   // a behaviour that is checked by itself, or nil

	shapes  scene.Shapes
	groups  []*group
	knobs   map[string]trait.Knob
	actions *action.Compiler
	firsts  []action.Action // set the variables and order the spawns of tick 0

	timeline *action.Timeline
	settings *trait.Kinds
	behave   *behave.System
	avoid    *avoid.System
	terrain  *terrain.System
	showing
	extending
	propel  *propel.System
	barrier *barrier.System
	rigid   *rigid.System

	behaviours  []*doc.Node // of all its groups, once they have been asked for
	softs       []*soft
	softRoom    softRoom
	constraints []*constraint
	idle        []string // the paths of settings that do not apply

	crowds          []*group
	bodies          []*body
	fragments       int // that they are to be cut into
	copied          int // the fragments of their further copies
	landsByIdentity map[string]*state.Land
}

// showing is what a world keeps of its building, to make frames, to explain itself and to be reloaded.
type showing struct {
	population *spawn.Population
	steer      *steer.System
	collide    *collide.System
	constrain  *constrain.System
	touch      *touch.System

	lands []*state.Land
	walk  *walk.System
	roll  *roll.System
	sand  *sand.System

	navigate *navigate.System

	places  *place.Places
	measure *measure.System

	models   []*Model // by collider
	activate *activate.System
	animate  *animate.System
}

// sections is the order of building. Names are all declared before the expressions that use them are compiled.
var sections = []func(*builder){
	(*builder).addShapes,
	(*builder).addGround,
	(*builder).declareAgents,
	(*builder).declareSand,
	(*builder).declareWalkers,
	(*builder).declareBalls,
	(*builder).declareBodies,
	(*builder).declareSofts,
	(*builder).declareConstraints,
	(*builder).addGravity,
	(*builder).addFixtures,
	(*builder).addPlaces,
	(*builder).addMeasures,
	(*builder).addZones,
	(*builder).addExtensions,
	(*builder).addVariables,
	(*builder).surveyActions,
	(*builder).declareTraits,
	(*builder).buildBodies,
	(*builder).compileGroups,
	(*builder).compileSofts,
	(*builder).compileConstraints,
	(*builder).dropIdleKnobs,
	(*builder).gangChunks,
	(*builder).addDents,
	(*builder).addTimeline,
	(*builder).planGroups,
	(*builder).addSlides,
	(*builder).addNavigation,
	(*builder).castAgents,
}

func (l *loader) load(root, lone *doc.Node) (*World, error) {
	if lone == nil && isBehaviour(l.main, root) {
		return nil, fmt.Errorf("%s is a behaviour, not a scene; a scene's group names it with \"behaviour\"", l.main)
	}
	if root.Kind == doc.Map {
		l.override(root)
	}
	b := &builder{loader: l, lone: lone, knobs: map[string]trait.Knob{}, landsByIdentity: map[string]*state.Land{}}
	if b.file, _ = doc.Decode[sceneFile](l.report, root); root.Kind != doc.Map {
		return nil, l.report.Err()
	}
	b.addSystems()
	for _, section := range sections {
		section(b)
	}
	w := &World{
		state: b.world, host: b.host, groups: b.groups, report: l.report, view: view{showing: b.showing},
		bind: b.tick, options: l.options,
		source: Source{l.main, l.files.Kept, l.set, l.extensionNames()}, duration: b.world.Ticks(float64(b.file.Duration)),
	}
	w.phases, w.fingerprint = b.tick(w), w.source.fingerprint()
	if !l.report.Failed() {
		b.open(w)
	}
	if err := l.report.Err(); err != nil {
		b.world.Pool.Close()
		return nil, b.host.blame(err)
	}
	w.errands = len(b.world.Errands)
	return w, nil
}

func (b *builder) addSystems() {
	w := state.New(parallel.NewPool(b.threads), b.file.TickRate, b.file.Seed)
	b.world, b.scope, b.shapes = w, state.Scope{World: w, Report: b.report}, scene.Shapes{World: w, Files: b.files}
	w.InPlace = b.shapes.InPlace
	words.Add(w)
	b.population, b.settings = spawn.New(w), trait.NewKinds(w)
	b.behave, b.steer, b.avoid, b.terrain = behave.New(w), steer.New(w), avoid.New(w), terrain.New(w)
	b.walk, b.roll, b.sand = walk.New(w), roll.New(w), sand.New(w)
	b.propel, b.barrier, b.collide, b.rigid, b.activate = propel.New(w), barrier.New(w), collide.New(w), rigid.New(w), activate.New(w)
	b.animate = animate.New(w)
	b.places, b.measure = place.New(w), measure.New(w)
	b.navigate = navigate.New(w)
	b.touch = touch.New(w)
	b.constrain = constrain.New(w, b.population, b.meshOf)
	b.actions = &action.Compiler{Fell: b.animate.Fell, Population: b.population, Places: b.places, Tables: map[*doc.Node]*spawn.Table{}}
	b.actions.Hosted = map[string]func(*doc.Node, state.Scope) action.Action{}
	b.host = &hosting{knobs: b.knobs, prober: probe.Prober{World: w}}
}

// claim reports a name that a shape, group or place has already.
func (b *builder) claim(n *doc.Node) (free bool) {
	if w := b.world; w.Shape(n.Key) != nil || w.Group(n.Key) != nil || b.places.Find(n.Key) != nil {
		b.report.Errorf(n.KeyPos, "the name %q is taken: shapes, groups, places and the scene's variables share one set of names", n.Key)
		return false
	}
	return true
}

// open makes the world as it is at tick 0.
func (b *builder) open(w *World) {
	b.world.Seal()
	b.vet()
	b.population.AddScattering(b.scope)
	for _, ready := range b.readers {
		ready(w)
	}
	for _, first := range b.firsts {
		first(b.world.Context(0))
	}
	b.population.Open()
	b.constrain.Open(b.report)
	if b.host.settle(); b.world.Failure() == nil {
		b.settings.Apply()
		b.places.Serve()
		b.walk.Tidy()
		b.avoid.Open()
		b.world.Rearranged()
		b.navigate.Open(b.report)
	}
	if fault := b.world.Failure(); fault != nil {
		b.report.Add(fault.Pos, fault)
	}
	b.world.Log, b.host.inside = nil, insideGame
	b.host.prober.Forget()
	b.world.Guard(b.host.guard)
}
