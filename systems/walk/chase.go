package walk

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// All the searches of a hop may visit this many times the faces of the surface,
// and each at least leastSearch. One that is not reached goes by direction alone.
const (
	searchesPerHop = 16
	leastSearch    = 512
)

// chase tells walkers which of their neighbouring faces are fewer hops from their
// targets. All who have one target share a search that spreads from it until it has reached them.
type chase struct {
	byGoal  radix.Sorter // the choosers that have a target, by its cell
	goals   []int        // where each one starts in those, and then their end
	locate  func()
	explore func(worker, part int)
}

func (g *garden) openChase() { g.locate, g.explore = g.sweep.Job(g.locateSpan), g.exploreGoal }

func (g *garden) adviseChasers() {
	pool, chasers := g.system.world.Pool, 0
	for i := range g.parties {
		g.parties[i].first, chasers = chasers, chasers+g.parties[i].chasers
	}
	if chasers == 0 {
		return
	}
	g.byGoal.Resize(chasers)
	g.locate()
	g.byGoal.Sort(pool, uint64(len(g.held)))
	g.goals = g.goals[:0]
	for i, item := range g.byGoal.Items {
		if i == 0 || item.Key() != g.byGoal.Items[i-1].Key() {
			g.goals = append(g.goals, i)
		}
	}
	g.goals = append(g.goals, chasers)
	pool.Run(len(g.goals)-1, g.explore)
}

func (g *garden) locateSpan(_ int, _ *formula.Context, span *state.Span) {
	p := &g.parties[span.Number]
	items, courses := g.byGoal.Items[p.first:][:0], g.system.world.Course.Column(span.Table)
	var goal int32
	var sought *state.Urge // by the last, whose neighbours mostly seek the same
	for i := range p.choosers {
		c := &p.choosers[i]
		if c.urge.Pull == 0 {
			continue
		}
		if sought == nil || c.urge.Prey != sought.Prey || c.urge.Quarry != sought.Quarry {
			goal, sought = g.cells[g.goalOf(c.urge.Prey, c.urge.Quarry)], c.urge
		}
		if c.cell == goal && c.urge.Pull > 0.5 {
			c.urge.Preferred = geom.Vec3{} // no face is nearer than this, so it stays
			courses[c.row].Stage = state.Settled
		}
		items = append(items, radix.New(uint64(goal), span.Base+span.Start+i))
	}
}

// goalOf returns the face of a walker's target.
func (g *garden) goalOf(prey ecs.Entity, at geom.Vec3) int32 {
	w := g.system.world
	t, row := w.Locate(prey)
	if hop := w.Hop.At(t, row); hop != nil && g.system.gardens[w.Groups[w.Identity.At(t, row).Group].Land] == g {
		return hop.Next
	}
	return g.Network.Nearest(at)
}

func (g *garden) exploreGoal(worker, goal int) {
	f, items := &g.system.floods[worker], g.byGoal.Items[g.goals[goal]:g.goals[goal+1]]
	budget := max(searchesPerHop*len(g.Usable)/(len(g.goals)-1), leastSearch)
	f.begin(&g.atlas, int32(items[0].Key()))
	for _, item := range items {
		c := &g.choosers[item.Index()]
		for !f.reached(c.cell) && f.next < len(f.queue) && len(f.queue) < budget {
			f.spread(&g.atlas)
		}
		if f.reached(c.cell) {
			c.nearer, c.further = f.compare(c.cell, g.around(c.cell))
		}
	}
}
