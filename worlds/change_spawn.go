package worlds

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/spawn"
)

type spawnChange struct {
	Group string       `json:"group"`
	At    geom.Vec3    `json:"at"`
	With  []assignment `json:"with,omitempty"`
}

// Spawn queues one new member of a group, at a point, whether or not there is room. An agent
// goes to the ground there, and a walker or ball to the nearest place on its surface. It
// starts with the values given, which are as for [World.Set], and may be nil. Its Spawned event has its handle.
func (w *World) Spawn(group string, at geom.Vec3, with Keys) error {
	c := &spawnChange{Group: group, At: at}
	for _, name := range slices.Sorted(maps.Keys(with)) {
		l, err := literalOf(with[name])
		if err != nil {
			return fmt.Errorf("%v: %s: %w", c, name, err)
		}
		c.With = append(c.With, assignment{name, l})
	}
	return w.ask(changes{Spawn: c})
}

func (c *spawnChange) String() string { return "spawning " + c.Group }

func (c *spawnChange) plan(w *World) (one spawn.One, writes []write, err error) {
	g, err := w.group(c.Group)
	if err != nil {
		return one, nil, err
	}
	if err := w.view.population.Admits(g.Group, 1); err != nil {
		return one, nil, err
	}
	one = spawn.One{Group: g.Group, Pose: geom.Pose{At: c.At, Turn: geom.Quat{W: 1}}}
	for _, a := range c.With {
		next, err := w.resolve(a, g, 0)
		if err != nil {
			return one, nil, err
		}
		if writes = append(writes, next); next.trait != nil {
			one.Traits, one.Values = append(one.Traits, next.trait), append(one.Values, next.value)
		}
	}
	_, err = w.view.population.Footing(g.Group, c.At)
	return one, writes, err
}

func (c *spawnChange) check(w *World) error {
	_, _, err := c.plan(w)
	return err
}

func (c *spawnChange) apply(w *World) error {
	one, writes, _ := c.plan(w)
	return w.view.population.Put(one, func(ctx *formula.Context) {
		for _, each := range writes {
			w.write(ctx, each)
		}
	})
}

type scatterChange struct {
	Group string `json:"group"`
	In    string `json:"in,omitempty"`
	Count int    `json:"count"`
}

// Scatter queues new members of a group, which are spread without overlap inside the shape of a
// name, or for "" over all the terrain or the group's surface. Those that find no room wait for it.
func (w *World) Scatter(group string, count int, in string) error {
	return w.ask(changes{Scatter: &scatterChange{group, in, count}})
}

func (c *scatterChange) String() string { return "scattering " + c.Group }

func (c *scatterChange) check(w *World) error {
	g, err := w.group(c.Group)
	if err != nil {
		return err
	}
	if c.Count < 0 {
		return fmt.Errorf("the count must be at least 0, not %d", c.Count)
	}
	if _, err := w.valueOf(literal{Kind: "string", Name: c.In}, "in", formula.Shape); err != nil {
		return err
	}
	return w.view.population.Admits(g.Group, c.Count)
}

func (c *scatterChange) apply(w *World) error {
	w.view.population.Scatter(w.state.Group(c.Group), w.state.Shape(c.In), c.Count)
	return nil
}

type despawnChange struct {
	Entity ecs.Entity `json:"entity"`
}

// Despawn queues the removal of an entity. If it is gone already, the error is [ecs.ErrStale].
func (w *World) Despawn(e ecs.Entity) error { return w.ask(changes{Despawn: &despawnChange{e}}) }

func (c *despawnChange) String() string { return "despawning" }

func (c *despawnChange) check(w *World) error {
	g, err := w.groupOf(c.Entity)
	if err == nil && g.Cargo != nil {
		return fmt.Errorf("a chunk goes by itself once it carries nothing; despawn its fragments, which are in %s", g.Cargo.Name)
	}
	return err
}

func (c *despawnChange) apply(w *World) error {
	w.view.population.Remove(c.Entity)
	w.state.Rearranged()
	return nil
}
