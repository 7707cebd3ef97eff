package worlds

import (
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/reuse"
)

// view is a world's frame, and the scratch for making it.
type view struct {
	Frame
	showing
	fresh bool
	worn  []worn // by soft thing
	order radix.Sorter
	ranks []int32 // of each entity's ID, in the order of rows
	scanner
	ctx formula.Context
}

// Groups counts the members of each group, in the scene's order. It costs less than Frame.
func (w *World) Groups() []Group {
	groups := w.uncounted()
	for i, g := range w.groups {
		if g.chart == nil {
			continue
		}
		for _, t := range g.Members.Tables() {
			for _, b := range w.state.Behaviour.Column(t) {
				groups[i].States[b.State].Count++
			}
		}
	}
	return groups
}

// uncounted is Groups with nobody in any state.
func (w *World) uncounted() []Group {
	groups := make([]Group, len(w.groups))
	for i, g := range w.groups {
		groups[i] = Group{Name: g.Name, Count: g.Members.Len(), Surface: slices.Index(w.view.lands, g.Land)}
		groups[i].Lost = w.view.navigate.CountLost(g.Group)
		if g.chart == nil {
			continue
		}
		for _, s := range g.chart.States {
			groups[i].States = append(groups[i].States, State{Name: s.Name, Leaf: s.Leaf()})
		}
	}
	return groups
}

// Frame returns the present frame. It is good until the next Step or Restore.
func (w *World) Frame() *Frame {
	v := &w.view
	if v.fresh {
		return &v.Frame
	}
	ranks := w.rank()
	all := reuse.Resized(v.Entities, len(ranks))
	place := func(b *entityBatch) {
		w.describe(b)
		for i, rank := range ranks[v.tables[b.Table].first+b.Row:][:len(b.Entities)] {
			all[rank] = b.Entities[i]
		}
	}
	w.survey()
	w.state.Pool.Run(len(v.runs), func(worker, run int) { w.scanRun(worker, v.runs[run], backstage.BatchRows, place) })
	v.Frame = w.backdrop(w.Groups())
	v.fresh, v.Entities = true, all
	return &v.Frame
}

// rank returns each entity's place in order of ID.
func (w *World) rank() []int32 {
	v, s := &w.view, w.state
	v.order.Items = v.order.Items[:0]
	for _, g := range w.groups {
		for _, t := range g.Members.Tables() {
			for _, who := range s.Identity.Column(t) {
				v.order.Items = append(v.order.Items, radix.New(who.ID, len(v.order.Items)))
			}
		}
	}
	v.order.Sort(s.Pool, s.Clock.NextID)
	v.ranks = reuse.Resized(v.ranks, len(v.order.Items))
	for rank, item := range v.order.Items {
		v.ranks[item.Index()] = int32(rank)
	}
	return v.ranks
}

// backdrop returns the frame without its entities.
func (w *World) backdrop(groups []Group) Frame {
	v, s := &w.view, w.state
	return Frame{
		Tick: s.Clock.Tick, Time: s.Time(), Groups: groups,
		Scenery: w.scenery(v.Scenery[:0]), Surfaces: w.surfaces(v.Surfaces[:0]), Forms: forms{w},
		Measures: w.appendMeasures(v.Measures[:0]), Softs: w.softs(v.Softs[:0]),
	}
}

func (w *World) scenery(all []Scenery) []Scenery {
	for _, shape := range w.state.Shapes {
		if *shape.Enabled && (shape.Terrain || shape.Obstacle != nil) {
			all = append(all, Scenery{
				Name: shape.Name, Mesh: shape.Mesh, Terrain: shape.Terrain, Color: shape.Color,
				Keyed: shape.Keys != nil, Pose: shape.Offset.Pose, Scale: shape.Offset.Scale,
			})
		}
	}
	return all
}

// reading sets up a context in which looking at an entity cannot stop the run.
func (w *World) reading(ctx *formula.Context, e ecs.Entity) *formula.Context {
	*ctx = formula.Context{Moment: uint64(w.Tick()), Fault: func(*formula.Context, diag.Pos, string) {}}
	ctx.Table, ctx.Row = w.state.Locate(e)
	return ctx
}
