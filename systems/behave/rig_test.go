package behave_test

import (
	"testing"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/action"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/words"
	"github.com/jostle/jostle/systems/behave"
)

// rig is a world whose one system is behaviour, so that it can be timed alone.
// Its "people" have the behaviour and a variable "energy". A thousand "far"
// stand 5 km away, and there are no "absent".
type rig struct {
	*state.World
	system *behave.System
}

func newRig(t testing.TB, behaviour string, count, threads int) rig {
	w, report := state.New(parallel.NewPool(threads), 30, 1), new(diag.Report)
	t.Cleanup(w.Pool.Close)
	words.Add(w)
	r := rig{w, behave.New(w)}
	people, far := w.AddGroup("people", diag.Pos{}), w.AddGroup("far", diag.Pos{})
	w.AddGroup("absent", diag.Pos{}).Enabled = true
	people.Require(w.Behaviour.ID())
	energy := people.AddVariable("energy", formula.Number)

	chart := fsm.Parse(report, doc.Parse(report, "behaviour.yaml", []byte(behaviour)))
	people.States = chart.Names()
	machine := chart.Compile(state.Scope{World: w, Report: report, Groups: []*state.Group{people}}, new(action.Compiler))
	if err := report.Err(); err != nil {
		t.Fatal(err)
	}
	r.system.Add(people, machine)
	w.Seal()
	r.fill(far, 1000, geom.Vec3{X: 5000}, func(*formula.Context) {})
	r.fill(people, count, geom.Vec3{}, func(ctx *formula.Context) {
		energy.Write(ctx, formula.Scalar(w.Key(ctx).Between(1, 20)))
		machine.Start(ctx)
	})
	return r
}

// fill stands a group's members in rows of 316, about 1 m apart.
func (r rig) fill(g *state.Group, count int, corner geom.Vec3, begin func(*formula.Context)) {
	g.Enabled = true
	table := r.Table(g.Components...)
	for i := range count {
		ctx := r.Context(0)
		ctx.Table, ctx.Row = r.Locate(table.Spawn())
		*r.Identity.At(table, ctx.Row) = components.Identity{ID: r.Clock.NextID, Index: uint32(i), Group: g.Number}
		r.Clock.NextID++
		key := r.Key(ctx)
		place := geom.Vec3{X: float64(i%316) + key.With(0).Between(0, 0.5), Z: float64(i/316) + key.With(1).Between(0, 0.5)}
		*r.Position.At(table, ctx.Row) = corner.Add(place)
		begin(ctx)
	}
}

// step runs a tick, in which an "alarm" sounds every five seconds.
func (r rig) step(t testing.TB) {
	r.Log, r.Hearing = r.Log[:0], r.Clock.Tick
	if r.Clock.Tick%150 == 149 {
		r.Post(state.Event{Name: random.Named("alarm"), Within: -1})
	}
	r.system.Choose()
	r.system.Act()
	if fault := r.Failure(); fault != nil {
		t.Fatal(fault)
	}
	r.Clock.Tick++
	r.Expire(r.Clock.Tick)
	r.Rearranged() // as if they had moved
}

func (r rig) run(t testing.TB, ticks int) {
	for range ticks {
		r.step(t)
	}
}
