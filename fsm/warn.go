package fsm

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// mostRivals is how many of a state's transitions each later one is held against. It bounds the time of a check.
const mostRivals = 32

// Warn reports what is allowed but is likely a slip: states that cannot be
// reached, transitions that can never win, and events that are not among those sent.
func (c *Chart) Warn(report *diag.Report, sent []string) {
	moves, claims := simple.NewDirectedGraph(), make([]claim, len(c.transitions))
	moves.AddNode(simple.Node(c.root.innermost().Number))
	chancyTriggers := slices.ContainsFunc(c.File.Triggers, func(t doc.Entry[*doc.Node]) bool { return chancy.MatchString(t.Node.Text) })
	for i, t := range c.transitions {
		claims[i] = claimOf(t, chancyTriggers)
	}
	wins, beatenBy := make([]bool, len(claims)), make([]*transition, len(claims))
	for _, leaf := range slices.DeleteFunc(slices.Clone(c.States), func(s *State) bool { return !s.Leaf() }) {
		var earlier []claim
		for i, this := range claims {
			for _, source := range this.sources(leaf) {
				this.depth = source.depth
				if rival := slices.IndexFunc(earlier[:min(len(earlier), mostRivals)], this.losesTo); rival >= 0 {
					beatenBy[i] = earlier[rival].transition
					continue
				}
				earlier, wins[i] = append(earlier, this), true
				for _, d := range this.to {
					// Going back to the previous state reaches no new one.
					if d.state != nil && d.state.innermost() != leaf {
						moves.SetEdge(simple.Edge{F: simple.Node(leaf.Number), T: simple.Node(d.state.innermost().Number)})
					}
				}
			}
		}
	}
	for i, t := range c.transitions {
		if rival := beatenBy[i]; !wins[i] && rival != nil {
			report.Warnf(t.Node.Pos, "this transition can never win: the one on line %d always fires first", rival.Node.Pos.Line)
		} else if !wins[i] {
			report.Warnf(t.Node.Pos, "this transition can never win: every state is final, or is its target")
		}
	}
	c.warnUnreached(report, moves)
	c.warnUnsent(report, sent)
}

func (c *Chart) warnUnreached(report *diag.Report, moves graph.Directed) {
	reached := map[*State]bool{nil: true}
	walk := traverse.BreadthFirst{Visit: func(n graph.Node) {
		for s := c.States[n.ID()]; s != nil; s = s.Parent {
			reached[s] = true
		}
	}}
	walk.Walk(moves, simple.Node(c.root.innermost().Number), nil)
	for _, s := range c.States {
		if !reached[s] && reached[s.Parent] {
			report.Warnf(s.node.KeyPos, "the state %q is unreachable", s.Name)
		}
	}
}

func (c *Chart) warnUnsent(report *diag.Report, sent []string) {
	for i, event := range c.Events {
		needed := slices.ContainsFunc(c.File.Needs, func(n *doc.Node) bool { return n.Text == event })
		if !needed && !slices.Contains(sent, event) {
			hint := diag.Suggest(event, sent)
			if !strings.HasSuffix(hint, "?") {
				hint = `; if it comes from elsewhere, list it under "needs"`
			}
			report.Warnf(c.listeners[i].Pos, "nobody sends the event %q%s", event, hint)
		}
	}
}

// claim is what can be told of a transition's trigger without running it.
type claim struct {
	*transition
	depth           int     // of its source
	soonest, latest float64 // its after, in seconds
	when            string  // empty if it always holds
	chancy          bool    // the same words may hold in one place and not in another
}

var chancy = regexp.MustCompile(`chance|random|normal\b|\.\.`)

func claimOf(t *transition, chancyTriggers bool) claim {
	c := claim{transition: t}
	if t.After != nil {
		low, high, ranged := strings.Cut(t.After.Text, "..")
		if !ranged {
			high = low
		}
		soonest, badLow := doc.ParseSeconds(strings.TrimSpace(low))
		latest, badHigh := doc.ParseSeconds(strings.TrimSpace(high))
		if c.soonest, c.latest = float64(min(soonest, latest)), float64(max(soonest, latest)); badLow != nil || badHigh != nil {
			c.soonest, c.latest = 0, math.Inf(1)
		}
	}
	if t.When != nil && t.When.Text != "true" {
		c.when = strings.Join(strings.Fields(t.When.Text), "")
		c.chancy = chancyTriggers || chancy.MatchString(c.when)
	}
	return c
}

// losesTo reports whether an earlier claim in the same leaf always fires before or with this one.
func (c claim) losesTo(rival claim) bool {
	if rival.transition == c.transition || slices.ContainsFunc(rival.to, func(d destination) bool { return !surelyWeighs(d.weight) }) {
		return false
	}
	sameWhen := rival.when == c.when && !rival.chancy
	hears := rival.events == nil || c.events != nil && !slices.ContainsFunc(c.events, func(e int) bool { return !slices.Contains(rival.events, e) })
	// An outer state has been in for at least as long as an inner one.
	due := rival.latest == 0 || rival.depth <= c.depth && rival.latest <= c.soonest
	return (rival.when == "" || sameWhen) && hears && due
}

func surelyWeighs(weight *doc.Node) bool {
	if weight == nil {
		return true
	}
	x, constant := weight.Number()
	return constant && x > 0
}
