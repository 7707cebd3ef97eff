package fsm

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// Warn reports what is allowed but is likely a slip: states that cannot be
// reached, transitions that can never win, and events that are not among those sent.
func (c *Chart) Warn(report *diag.Report, sent []string) {
	claims := make([]claim, len(c.transitions))
	for i, t := range c.transitions {
		claims[i] = claimOf(t)
	}
	// Leaves lead to the transitions that can win in them, and those to leaves.
	moves, beatenBy := multi.NewDirectedGraph(), make([]*transition, len(claims))
	for leaf := range c.root.leaves() {
		moves.AddNode(multi.Node(leaf.Number))
		for way, winner := range contest(leaf, claims) {
			if winner != nil {
				beatenBy[way.number] = winner
			} else {
				moves.SetLine(moves.NewLine(multi.Node(leaf.Number), c.nodeOf(way)))
			}
		}
	}
	for i, t := range c.transitions {
		switch {
		case moves.Node(c.nodeOf(t).ID()) != nil:
			c.addTargets(moves, t)
		case beatenBy[i] != nil:
			report.Warnf(t.Node.Pos, "this transition can never win: the one on line %d always fires first", beatenBy[i].Node.Pos.Line)
		default:
			report.Warnf(t.Node.Pos, "this transition can never win: every state is final, or is its target")
		}
	}
	c.warnUnreached(report, moves)
	c.warnUnsent(report, sent)
}

// nodeOf numbers the transitions on from the states.
func (c *Chart) nodeOf(t *transition) multi.Node { return multi.Node(len(c.States) + t.number) }

func (c *Chart) addTargets(moves *multi.DirectedGraph, t *transition) {
	for _, d := range t.to {
		// Going back to the previous state reaches no new one.
		if weight, constant := d.constantWeight(); d.state != nil && (weight > 0 || !constant) {
			moves.SetLine(moves.NewLine(c.nodeOf(t), multi.Node(d.state.innermost().Number)))
		}
	}
}

func (c *Chart) warnUnreached(report *diag.Report, moves graph.Directed) {
	var walk traverse.BreadthFirst
	walk.Walk(moves, multi.Node(c.root.innermost().Number), nil)
	reached := map[*State]bool{nil: true}
	for leaf := range c.root.leaves() {
		for s := leaf; s != nil && walk.Visited(multi.Node(leaf.Number)); s = s.Parent {
			reached[s] = true
		}
	}
	for _, s := range c.States {
		if !reached[s] && reached[s.Parent] {
			report.Warnf(s.node.KeyPos, "the state %q is unreachable", s.Name)
		}
	}
}

func (c *Chart) warnUnsent(report *diag.Report, sent []string) {
	sent = slices.Compact(slices.Sorted(slices.Values(sent)))
	for i, event := range c.Events {
		needed := slices.ContainsFunc(c.File.Needs, func(n *doc.Node) bool { return n.Text == event })
		if needed || slices.Contains(sent, event) {
			continue
		}
		hint := report.Suggest(event, sent)
		if !strings.HasSuffix(hint, "?") {
			hint = `; if it comes from elsewhere, list it under "needs"`
		}
		report.Warnf(c.listeners[i], "nobody sends the event %q%s", event, hint)
	}
}
