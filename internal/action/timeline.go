package action

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

// Cue is one entry of the timeline.
type Cue struct {
	doc.Origin
	Time      *doc.Seconds `key:"time" otherwise:"0" help:"When it happens, or first may."`
	Every     *doc.Seconds `key:"every" above:"0" otherwise:"once" help:"It happens again at this interval."`
	Until     *doc.Seconds `key:"until" otherwise:"never" help:"The last time at which every or when may make it happen."`
	When      *doc.Node    `key:"when" is:"expression" help:"It happens each time that this comes to hold. With every, at each interval at which it holds."`
	Configure *doc.Node    `key:"configure" is:"assignments" help:"New values by their paths, such as shapes.gate.enabled."`
	Over      doc.Seconds  `key:"over" otherwise:"0" help:"Configure changes numbers and vectors linearly over this time."`
	Actions   *doc.Node    `key:",rest" is:"cue actions"`
}

// Timeline is a scene's compiled cues.
type Timeline struct {
	world   *state.World
	knobs   map[string]trait.Knob // by path
	cues    []cue
	held    []bool       // by cue: its condition held in the last tick
	turned  []trait.Knob // that some cue configures
	gliders trait.Gliders
}

type cue struct {
	first, last, every int64
	when               func(*formula.Context) bool
	actions            []Action
}

// Timeline compiles the cues. The knobs are what they may configure, by path.
func (c *Compiler) Timeline(cues []Cue, knobs map[string]trait.Knob, scope state.Scope) *Timeline {
	w := scope.World
	t := &Timeline{world: w, knobs: knobs, held: ecs.NewArray[bool](w.World, "timeline", len(cues)), gliders: trait.Gliders{}}
	for _, knob := range knobs {
		knob.Enlist(t.gliders)
	}
	for _, def := range cues {
		if def.Actions == nil {
			continue // it is not a map, which has been reported
		}
		cue := t.schedule(def, scope)
		for _, n := range def.Node.Items {
			if n == def.Configure {
				cue.actions = append(cue.actions, t.configure(n, "", w.Ticks(float64(def.Over)), scope)...)
			} else if slices.Contains(def.Actions.Items, n) {
				one := *def.Actions
				one.Items = []*doc.Node{n}
				cue.actions = append(cue.actions, c.Action(&one, scope))
			}
		}
		t.cues = append(t.cues, cue)
	}
	return t
}

func (t *Timeline) schedule(def Cue, scope state.Scope) cue {
	ticks := func(s *doc.Seconds, otherwise int64) int64 {
		if s == nil {
			return otherwise
		}
		return t.world.Ticks(float64(*s))
	}
	c := cue{first: ticks(def.Time, 0), last: ticks(def.Until, math.MaxInt64)}
	if def.When != nil {
		c.when = scope.Compile(def.When, formula.Bool).Bool
	}
	if def.Every != nil {
		c.every = max(ticks(def.Every, 0), 1)
	}
	switch report, repeats := scope.Report, def.Every != nil || def.When != nil; {
	case def.Time == nil && !repeats && !slices.ContainsFunc(def.Actions.Keys(), misspelt):
		report.Errorf(def.Node.Pos, `an entry of the timeline needs "time", "every" or "when"`)
	case def.Configure == nil && len(def.Actions.Items) == 0:
		report.Errorf(def.Node.Pos, `this entry does nothing: give it "send", "spawn", "set" or "configure"`)
	case def.Until != nil && !repeats:
		report.Errorf(def.At("until").KeyPos, `until ends "every" or "when", and this entry has neither`)
	case c.last < c.first && isDuration(def.At("until")):
		report.Errorf(def.At("until").Pos, "until is before time")
	case def.Node.Get("over") != nil && def.Configure == nil:
		report.Errorf(def.At("over").KeyPos, `over is for "configure"`)
	case !repeats:
		c.last = c.first
	}
	return c
}

func isDuration(n *doc.Node) bool {
	_, err := doc.ParseSeconds(n.Text)
	return err == nil
}

func misspelt(key string) bool { return !slices.Contains(doc.KeysOf[Definition](), key) }

// configure compiles a map of paths. A path may also be written as maps within maps.
func (t *Timeline) configure(n *doc.Node, prefix string, ticks int64, scope state.Scope) (actions []Action) {
	if n.Kind != doc.Map || len(n.Items) == 0 {
		scope.Report.Errorf(n.Pos, "configure must be paths with their values, as in {shapes.gate.enabled: false}")
		return nil
	}
	for _, item := range n.Items {
		path, pair := prefix+item.Key, trait.WarpAndWeft(item)
		switch knob := t.knobs[path]; {
		case pair != nil && t.knobs[prefix+pair[1].Key] != nil:
			actions = append(actions, t.configure(&doc.Node{Kind: doc.Map, Items: pair}, prefix, ticks, scope)...)
		case knob == nil && item.Kind == doc.Map:
			actions = append(actions, t.configure(item, path+".", ticks, scope)...)
		case knob == nil:
			hint := scope.Report.Suggest(path, kindred(path, t.knobs))
			scope.Report.Errorf(item.KeyPos, "%q is not a value that can change during a run%s", path, hint)
		case ticks > 0 && knob.Type() != formula.Number && knob.Type() != formula.Vector:
			scope.Report.Errorf(item.KeyPos, "%s is %v, so it cannot change gradually", path, knob.Type())
		default:
			actions = append(actions, knob.Prepare(item, ticks))
			if !slices.Contains(t.turned, knob) {
				t.turned = append(t.turned, knob)
			}
		}
	}
	return actions
}

// kindred lists the paths of the same thing as a path, or all if it has none.
func kindred(path string, knobs map[string]trait.Knob) (paths []string) {
	owner := path[:strings.LastIndex(path, ".")+1]
	for other := range knobs {
		if strings.HasPrefix(other, owner) {
			paths = append(paths, other)
		}
	}
	if paths == nil {
		return slices.Collect(maps.Keys(knobs))
	}
	return paths
}

// Play does the cues of this tick in file order, and takes the gradual changes on.
func (t *Timeline) Play() {
	now := t.world.Clock.Tick
	for i := range t.cues {
		c := &t.cues[i]
		if now < c.first || now > c.last || c.every > 0 && (now-c.first)%c.every != 0 {
			continue
		}
		holds := c.when == nil || c.when(t.world.Context(0))
		if holds && (c.every > 0 || !t.held[i]) {
			for _, action := range c.actions {
				ctx := t.world.Context(0)
				ctx.Era = ctx.Moment
				action(ctx)
			}
		}
		t.held[i] = holds
	}
	for _, knob := range t.turned {
		knob.Advance()
	}
	t.gliders.Glide(t.world)
}
