package walk

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// One that a search does not reach goes by direction alone.
const (
	// All the searches of a hop may visit this many times the faces of the surface, and each at least leastSearch.
	searchesPerHop = 16
	leastSearch    = 512
	// Further than this many hops from what it flees, a walker is in no danger from a wrong turn.
	wariness = 32
)

// chase tells walkers which of their neighbouring faces are fewer hops from their
// targets. All who have one target share a search that spreads from it until it has reached them.
type chase struct {
	chasers []radix.Item // each span's start at its first ordinal
	byGoal  radix.Sorter // all of those
	goals   []int        // where each goal starts in them, and then their end
	explore func(worker, part int)
}

// leaning is what a walker's steering asks of its hop.
type leaning struct {
	heading    heading
	cell       int32
	first, end int32 // its ways
	pull       int32 // toward its target, of hopWeight at most

	nearer, further uint64 // a bit for each neighbour: where it leads, by the way to its target
}

// bent reports whether its target outweighs all else.
func (l *leaning) bent() bool { return l.pull > hopWeight/2 }

// stands reports whether it would stay. One that is within reach of its target goes on to the very face, if there is a way.
func (l *leaning) stands() bool {
	return l.heading.x|l.heading.y|l.heading.z == 0 && (l.nearer == 0 || !l.bent())
}

// lean reads the urges of a span's choosers, and lists those that have a target.
func (g *garden) lean(span *state.Span) {
	w, p := g.system.world, &g.parties[span.Number]
	courses := w.Course.Column(span.Table)
	base, _ := w.Roamers.Ordinal(span.Table, 0)
	chasers := g.chasers[span.Base+span.Start:][:0]
	var goal int32
	var sought *state.Urge // by the last, whose neighbours mostly seek the same
	for i := range p.choosers {
		c := &p.choosers[i]
		urge, ordinal := &w.Urges[base+int(c.row)], span.Base+int(c.row)
		if c.steered = urge.Will == state.Steered; !c.steered {
			continue
		}
		l := &g.leanings[ordinal]
		*l = leaning{heading: headingOf(urge.Preferred), cell: c.to, first: c.first, end: c.end, pull: int32(urge.Pull * hopWeight)}
		if l.pull == 0 {
			continue
		}
		if sought == nil || urge.Prey != sought.Prey || urge.Quarry != sought.Quarry {
			goal, sought = g.cells[g.goalOf(urge.Prey, urge.Quarry)], urge
		}
		if l.cell == goal && l.bent() {
			l.heading, courses[c.row].Stage = heading{}, state.Settled // no face is nearer than this, so it stays
		}
		chasers = append(chasers, radix.New(uint64(goal), ordinal))
	}
	p.chasers = chasers
}

func (g *garden) adviseChasers() {
	g.byGoal.Resize(0)
	for i := range g.parties {
		g.byGoal.Items = append(g.byGoal.Items, g.parties[i].chasers...)
	}
	pool := g.system.world.Pool
	g.byGoal.Sort(pool, uint64(len(g.held)))
	g.goals = g.goals[:0]
	for i, item := range g.byGoal.Items {
		if i == 0 || item.Key() != g.byGoal.Items[i-1].Key() {
			g.goals = append(g.goals, i)
		}
	}
	g.goals = append(g.goals, len(g.byGoal.Items))
	pool.Run(len(g.goals)-1, g.explore)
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
		l, reach := &g.leanings[item.Index()], uint32(math.MaxInt32)
		if l.pull < 0 {
			reach = wariness
		}
		for f.depth() < reach && f.next < len(f.queue) && len(f.queue) < budget && f.distance(l.cell) > f.depth() {
			f.spread(&g.atlas)
		}
		if f.distance(l.cell) <= min(reach, f.depth()) {
			l.nearer, l.further = f.compare(l.cell, g.neighbours[l.first:l.end])
		}
	}
}
