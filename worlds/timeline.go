package worlds

import (
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// surveyActions finds what gives other expressions their types: the events
// that are sent, and the CSV files whose columns become variables.
func (b *builder) surveyActions() {
	survey := func(n *doc.Node, scope state.Scope, events []string) {
		b.actions.Survey(n, scope, events)
		if name := n.Get("spawn").Get("group"); name != nil {
			b.readTable(n.Get("spawn").Get("points"), b.world.Group(name.Text))
		}
	}
	for _, g := range b.groups {
		if g.spawn != nil {
			b.readTable(g.spawn.Points, g.Group)
		}
		if g.chart != nil {
			for _, a := range g.chart.Actions() {
				survey(a.Node, g.inner, a.Events)
			}
		}
	}
	for _, cue := range b.file.Timeline {
		survey(cue.Node, b.scope, nil)
	}
}

func (b *builder) readTable(points *doc.Node, g *state.Group) {
	if points == nil || points.Kind != doc.Scalar || g == nil || b.actions.Tables[points] != nil {
		return
	}
	if name, data, ok := b.files.Named(points); ok {
		table, err := b.population.ReadTable(name, data, g)
		if b.actions.Tables[points] = table; err != nil {
			b.report.Add(points.Pos, err)
		}
	}
	if b.actions.Tables[points] == nil {
		// Its columns are not known, so neither are the names that are wrong.
		g.Uncertain = true
	}
}

func (b *builder) addTimeline() {
	b.timeline = b.actions.Timeline(b.file.Timeline, b.knobs, b.scope)
	b.actions.Tables = nil
	if b.report.Failed() {
		return // what was left out would cause warnings of its own
	}
	var heard []string
	for _, g := range b.groups {
		if g.chart != nil {
			g.chart.Warn(b.report, b.actions.Sent)
			heard = append(heard, g.chart.Events...)
		}
	}
	for _, cue := range b.file.Timeline {
		name := cue.Node.Get("send")
		if name.Get("event") != nil {
			name = name.Get("event")
		}
		if name != nil && !slices.Contains(heard, name.Text) {
			b.report.Warnf(name.Pos, "nobody listens for the event %q%s", name.Text, diag.Suggest(name.Text, heard))
		}
	}
}
