package spawn

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

const closed = "%s cannot be spawned: its members come only with what they are part of"

// One is an entity that the host asks for.
type One struct {
	Group  *state.Group
	Pose   geom.Pose
	Traits []*trait.Trait // that it has values of its own for,
	Values []formula.Value
}

// Admits returns why so many more of a group cannot be made, or nil.
func (p *Population) Admits(g *state.Group, count int) error {
	switch {
	case p.Kinds[g.Number].Closed:
		return fmt.Errorf(closed, g.Name)
	case count > state.MaxEntities-p.world.Len():
		return fmt.Errorf("%d more would pass the limit of %d entities", count, state.MaxEntities)
	}
	return p.Kinds[g.Number].Assembly.admits(g, count)
}

// Footing returns where a member of a group would be put for a point, or why it cannot be.
func (p *Population) Footing(g *state.Group, at geom.Vec3) (geom.Vec3, error) {
	if !(geom.Box{}).Grow(state.MaxDistance).Contains(at) {
		return at, errors.New(tooFar)
	}
	if !g.Has(p.world.Agent.ID()) {
		return at, nil
	}
	foot, ok := p.footing(at, state.Nowhere())
	if !ok {
		return at, fmt.Errorf("there is no walkable ground at [%g, %g, %g]", at.X, at.Y, at.Z)
	}
	return foot, nil
}

// Put makes one entity or copy at once, where it has a Footing. Each new member is given to finish before its behaviour starts.
func (p *Population) Put(one One, finish func(*formula.Context)) error {
	if !one.Group.Enabled {
		return fmt.Errorf("%s is not enabled", one.Group.Name)
	}
	r := &Recipe{
		group: one.Group, pos: one.Group.Pos, places: 1, ranks: [2]int{1, 1}, given: one.Traits, values: one.Values,
		facing: func(*formula.Context) geom.Quat { return one.Pose.Turn },
	}
	o := &order{At: one.Pose.At, From: state.Nowhere()}
	p.surveyed, p.visited = false, p.visited[:0]
	if habitat := p.Kinds[one.Group.Number].Habitat; habitat != nil {
		p.inhabit(habitat, r, o, 1)
	} else {
		p.place(r, o, 1)
	}
	if len(p.newcomer) == 0 {
		return errors.New("there is no room")
	}
	for _, made := range p.newcomer {
		if made.group == one.Group.Number {
			finish(p.about(made.entity))
		}
	}
	p.world.Rearranged()
	p.welcomeAll()
	return nil
}

// AddScattering gives every group a recipe for Scatter. It comes after all others.
func (p *Population) AddScattering(scope state.Scope) {
	p.scattering = uint32(len(p.recipes))
	for _, g := range p.world.Groups {
		r := p.newRecipe(g, g.Pos)
		r.facing = r.compileFacing(nil, scope)
	}
}

// Scatter orders members of a group, in a shape or else anywhere. Those that find no room wait for it.
func (p *Population) Scatter(g *state.Group, in *state.Shape, count int) {
	o := order{Left: int64(count), From: state.Nowhere(), Recipe: p.scattering + g.Number}
	if in != nil {
		o.Shape = in.Ref()
	}
	p.recipes[o.Recipe].queue(p.world.Context(0), o)
}
