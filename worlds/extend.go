package worlds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Extend gives a world code of the host's: components, systems, names, actions and steering forces.
// A recording holds the extension's name, and is replayed only by a program that has one of that
// name, so change it, as from "horde 1" to "horde 2", when the code comes to give other results.
//
// Setup is called for each world that is loaded, and again when one is reloaded. Whatever
// the code remembers from tick to tick must be in the components and resources that setup makes.
func Extend(name string, setup func(*Host) error) Option {
	return func(o *options) { o.extensions = append(o.extensions, extension{name, setup}) }
}

type extension struct {
	name  string
	setup func(*Host) error
}

// Host is a world that is being loaded, as an extension sees it. What is wrong with a use of it becomes an error of the loading.
type Host struct {
	name    string
	state   *state.World
	hosting *hosting
	builder *builder // nil once setup has returned
}

// Entities returns the world's entities and the handles of its own components. Add more with [ecs.Register] and [ecs.NewResource].
func (h *Host) Entities() (*ecs.World, components.Handles) { return h.state.World, h.state.Handles }

// Give gives components to every member of a group, starting at zero. One that joins another group keeps those that both have.
func (h *Host) Give(group string, components ...ecs.ID) {
	g, own := h.building().world.Group(group), ecs.ID(h.state.Components())
	if g == nil {
		h.errorf("unknown group %q%s", group, diag.Suggest(group, h.state.GroupNames()))
	} else if slices.ContainsFunc(components, func(id ecs.ID) bool { return id < h.state.Hosted[0] || id >= own }) {
		h.errorf("%s can be given only the components that an extension has registered", group)
	} else {
		g.Require(components...)
	}
}

// Tick is [World.Tick], for names, functions and forces. Any goroutine may call it.
func (h *Host) Tick() int64 { return h.state.Clock.Tick }

// Random returns a number from 0 up to 1 that follows from the seed, the entity, the
// present tick and the purpose, and from nothing else. Any goroutine may call it. The entity may be 0.
func (h *Host) Random(e ecs.Entity, purpose string) float64 {
	s := h.state
	key := s.Seed
	if who := s.Identity.Get(s.World, e); who != nil {
		key = s.Groups[who.Group].Key.With(uint64(who.Index))
	} else {
		key = key.With(uint64(e))
	}
	return key.For(random.Named(purpose)).With(uint64(s.Clock.Tick)).Unit()
}

// Point is a place in the tick.
type Point int

const (
	// BeforeBehaviours follows the commands and the timeline. An event that is sent here is heard in this tick.
	BeforeBehaviours Point = iota
	// BeforeSteering follows the behaviours, with their spawns and despawns.
	BeforeSteering
	// BeforePhysics follows the moves of agents, walkers and balls.
	BeforePhysics
	// AfterPhysics ends the tick. Its Events are complete, but for what a system adds.
	AfterPhysics

	points = iota
)

// AddSystem has a function called once in each tick, after those that were added at that point before.
// An error from it stops the world.
//
// It may read and query the world, and add, change and remove its own components and entities. Its commands
// are not queued or recorded: Send, and Set of a variable or setting, act at once, and the rest as it returns.
func (h *Host) AddSystem(at Point, system func(*World) error) {
	b, host := h.building(), h.hosting
	if at < 0 || at >= points || system == nil {
		h.errorf("a system needs a function and a point of the tick")
		return
	}
	label := fmt.Sprintf("a system of %q", h.name)
	b.systems[at] = append(b.systems[at], func() {
		if host.world.state.Failure() != nil {
			return
		}
		host.inside = insideSystem
		err := system(host.world)
		if host.inside = insideTick; err == nil && h.state.Deferring() {
			err = errors.New("it has left a Defer without its Commit")
			for h.state.Deferring() {
				h.state.Commit()
			}
		}
		host.fail(h.state.Context(0), diag.Pos{}, label, err)
		h.state.Rearranged()
		host.settle()
		host.prober.Forget()
	})
}

// AddReader is [Read] for the host's actions and systems. It is ready once the world is loaded.
func AddReader[T Value](h *Host, expression string) *Reader[T] {
	b, r := h.building(), &Reader[T]{expression: expression}
	b.readers = append(b.readers, func(w *World) {
		r.world = w
		if err := r.compile(); err != nil {
			b.report.Errorf(diag.Pos{}, "the extension %q: reading %q: %v", h.name, expression, err)
		}
	})
	return r
}

func (h *Host) building() *builder {
	if h.builder == nil {
		panic(fmt.Sprintf("worlds: the extension %q can add to a world only until its setup returns", h.name))
	}
	return h.builder
}

func (h *Host) errorf(format string, args ...any) {
	h.builder.report.Errorf(diag.Pos{}, "the extension %q: %s", h.name, fmt.Sprintf(format, args...))
}

// extending is what a builder gathers from extensions.
type extending struct {
	host    *hosting
	systems [points][]func()
	readers []func(*World)
	added   []string // the names of their words, actions and forces
}

func (b *builder) addExtensions() {
	b.world.Hosted[0] = ecs.ID(b.world.Components())
	for i, e := range b.extensions {
		h := &Host{name: e.name, state: b.world, hosting: b.host, builder: b}
		if e.name == "" || e.setup == nil || slices.Contains(b.extensionNames()[:i], e.name) {
			h.errorf("it needs a setup function, and a name of its own")
		} else if err := e.setup(h); err != nil {
			h.errorf("%v", err)
			b.host.cause = cmp.Or(b.host.cause, err)
		}
		h.builder = nil
	}
	b.world.Hosted[1] = ecs.ID(b.world.Components())
}

func (o *options) extensionNames() (names []string) {
	for _, e := range o.extensions {
		names = append(names, e.name)
	}
	return names
}

// at returns the phase of a point: what the host's actions have asked for so far, and then its systems.
func (b *builder) at(p Point) func() {
	host, systems := b.host, b.systems[p]
	return func() {
		host.settle()
		for _, system := range systems {
			system()
		}
	}
}
