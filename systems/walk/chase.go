package walk

import (
	"github.com/jostle/jostle/components/geom"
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
	system  *System
	byGoal  radix.Sorter // the choosers that have a target, by its face
	starts  []int        // of each goal's in those, and then their end
	floods  []flood      // by worker
	locate  func(worker, part int)
	explore func(worker, part int)
}

// flood is a breadth-first search.
type flood struct {
	hops  []int64 // by face: base + its distance, or less than base if it has not been reached
	base  int64
	queue []int32
	next  int      // in the queue
	_     [64]byte // keeps workers off each other's cache lines
}

func (c *chase) init(s *System) {
	c.system, c.floods, c.locate, c.explore = s, make([]flood, s.world.Pool.Workers()), c.locatePart, c.exploreGoal
}

func (c *chase) measure() {
	s := c.system
	c.byGoal.Items = c.byGoal.Items[:0]
	for i := range s.choosers {
		if s.choosers[i].urge.Pull != 0 {
			c.byGoal.Items = append(c.byGoal.Items, radix.New(0, i))
		}
	}
	s.world.Pool.Run((len(c.byGoal.Items)+partSize-1)/partSize, c.locate)
	c.byGoal.Sort(s.world.Pool, uint64(len(s.garden.held)))
	c.starts = c.starts[:0]
	for i, item := range c.byGoal.Items {
		if i == 0 || item.Key() != c.byGoal.Items[i-1].Key() {
			c.starts = append(c.starts, i)
		}
	}
	c.starts = append(c.starts, len(c.byGoal.Items))
	s.world.Pool.Run(len(c.starts)-1, c.explore)
}

func (c *chase) locatePart(_, part int) {
	s, items := c.system, c.byGoal.Items
	for i := part * partSize; i < min((part+1)*partSize, len(items)); i++ {
		items[i] = radix.New(uint64(s.goalOf(s.choosers[items[i].Index()].urge)), items[i].Index())
	}
}

// goalOf returns the face of a walker's target.
func (s *System) goalOf(urge *state.Urge) int32 {
	w := s.world
	t, row := w.Locate(urge.Prey)
	if hop := w.Hop.At(t, row); hop != nil && s.gardens[w.Groups[w.Identity.At(t, row).Group].Land] == s.garden {
		return hop.Next
	}
	return s.garden.Network.Nearest(urge.Quarry)
}

func (c *chase) exploreGoal(worker, goal int) {
	s, g, f := c.system, c.system.garden, &c.floods[worker]
	items := c.byGoal.Items[c.starts[goal]:c.starts[goal+1]]
	budget := max(searchesPerHop*len(g.Usable)/(len(c.starts)-1), leastSearch)
	f.begin(g, int32(items[0].Key()))
	for _, item := range items {
		chooser := &s.choosers[item.Index()]
		face := chooser.hop.Face
		for !f.reached(face) && f.next < len(f.queue) && len(f.queue) < budget {
			f.spread(g)
		}
		if f.reached(face) {
			f.advise(g, chooser)
		}
	}
}

func (f *flood) begin(g *garden, from int32) {
	if len(f.hops) < len(g.held) {
		f.hops = make([]int64, len(g.held))
	}
	f.base += int64(len(f.hops)) + 1
	f.hops[from], f.queue, f.next = f.base, append(f.queue[:0], from), 0
}

func (f *flood) reached(face int32) bool { return f.hops[face] >= f.base }

// spread reaches all the faces that are one hop further than the last.
func (f *flood) spread(g *garden) {
	for end := len(f.queue); f.next < end; f.next++ {
		face := f.queue[f.next]
		for _, link := range g.Links(face) {
			if !f.reached(link.Face) {
				f.hops[link.Face], f.queue = f.hops[face]+1, append(f.queue, link.Face)
			}
		}
	}
}

// advise tells a walker that the flood has reached where its links lead.
func (f *flood) advise(g *garden, c *chooser) {
	own := f.hops[c.hop.Face]
	for i, link := range g.Links(c.hop.Face) {
		if !f.reached(link.Face) || f.hops[link.Face] > own {
			c.further |= 1 << i
		} else if f.hops[link.Face] < own {
			c.nearer |= 1 << i
		}
	}
	if own == f.base && c.urge.Pull > 0.5 {
		c.urge.Preferred = geom.Vec3{} // no face is nearer than this, so it stays
		c.course.Stage = state.Settled
	}
}
