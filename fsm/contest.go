package fsm

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/doc"
)

// mostRivals is how many of a leaf's transitions each one is held against. It bounds the time of a check.
const mostRivals = 32

// claim is what can be told of a transition's trigger without running it.
type claim struct {
	*transition
	depth           int     // of its source
	soonest, latest float64 // its after, in seconds
	when            string  // empty if it always holds
	chancy          bool    // the same words may hold in one place and not in another
	sure            bool    // it has somewhere to go whenever its trigger holds
}

var chancy = regexp.MustCompile(`\b(chance|random|normal)\s*\(|\.\.`)

func claimOf(t *transition) claim {
	c := claim{transition: t}
	if t.After != nil {
		c.soonest, c.latest = span(t.After.Text)
	}
	if t.When != nil && !strings.EqualFold(t.When.Text, "true") {
		c.when = strings.Join(strings.Fields(t.When.Text), "")
		c.chancy = chancy.MatchString(t.When.Text)
	}
	c.sure = !(t.fromAny && t.mayReturn()) && slices.ContainsFunc(t.to, func(d destination) bool {
		weight, constant := d.constantWeight()
		return constant && weight > 0
	})
	return c
}

// span returns the ends of a duration or a range of two. Any other expression may be anything.
func span(text string) (soonest, latest float64) {
	first, second, ranged := strings.Cut(text, "..")
	if !ranged {
		second = first
	}
	a, badA := doc.ParseSeconds(strings.TrimSpace(first))
	b, badB := doc.ParseSeconds(strings.TrimSpace(second))
	if badA != nil || badB != nil {
		return 0, math.Inf(1)
	}
	return float64(min(a, b)), float64(max(a, b))
}

func (d destination) constantWeight() (weight float64, constant bool) {
	if d.weight == nil {
		return 1, true
	}
	return d.weight.Number()
}

// contest yields each transition of a leaf, with one that always fires before it there, or nil.
func contest(leaf *State, claims []claim) iter.Seq2[*transition, *transition] {
	here := make([]claim, len(leaf.ways))
	for i, way := range leaf.ways {
		here[i] = claims[way.number]
		here[i].depth = way.source.depth
	}
	// A delay holds later transitions back, so with one nothing can be said of their times.
	prompt := !slices.ContainsFunc(here, func(c claim) bool { return c.Delay != nil })
	return func(yield func(*transition, *transition) bool) {
		for i, c := range here {
			var winner *transition
			for j, rival := range here[:min(len(here), mostRivals)] {
				if j < i && c.yieldsTo(rival) || j > i && prompt && c.depth == leaf.depth && c.outwaits(rival) {
					winner = rival.transition
					break
				}
			}
			if !yield(c.transition, winner) {
				return
			}
		}
	}
}

// yieldsTo reports whether a claim that is earlier in the file holds whenever this one does.
func (c claim) yieldsTo(rival claim) bool {
	holds := rival.when == "" || rival.when == c.when && !rival.chancy
	// An outer state has been in for at least as long as an inner one.
	due := rival.latest == 0 || rival.depth <= c.depth && rival.latest <= c.soonest
	return rival.transition != c.transition && rival.sure && holds && due && rival.hearsAllOf(c)
}

func (c claim) hearsAllOf(other claim) bool {
	unheard := func(event int) bool { return !slices.Contains(c.events, event) }
	return c.events == nil || other.events != nil && !slices.ContainsFunc(other.events, unheard)
}

// outwaits reports whether a claim that is later in the file always ends the state before this one is due.
func (c claim) outwaits(rival claim) bool {
	const margin = 0.1 // seconds; nearer times may round to the same tick
	return rival.sure && rival.when == "" && rival.events == nil && rival.latest+margin < c.soonest
}
