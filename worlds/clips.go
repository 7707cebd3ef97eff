package worlds

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/animate"
)

// clipFile is the long form of a clip key.
type clipFile struct {
	doc.Origin
	Name       *doc.Node   `key:"name,required,short" is:"clips" help:"A clip, a list to choose among, or weights by clip. auto goes by speed."`
	Loop       bool        `key:"loop" default:"true" help:"If not, it plays once and holds its last pose."`
	Start      *doc.Node   `key:"start" is:"expression" otherwise:"0..1 for a loop, and else 0" help:"How far through it to begin, from 0 to 1. A gait begins in step instead."`
	Rate       *doc.Node   `key:"rate" default:"1" is:"expression" help:"Of its time, unless it is retimed. 0.9..1.1 keeps a crowd out of unison."`
	Retime     bool        `key:"retime" default:"true" help:"Whether a gait keeps pace with the agent, and idle gives way to a walk when the agent moves."`
	GaitSpeed  float64     `key:"gait_speed" min:"0" max:"1e6" unit:"its file's units a second" otherwise:"measured" help:"Makes it a gait of this speed."`
	RootMotion bool        `key:"root_motion" help:"Its travel moves the agent, and steering only turns it."`
	Fade       doc.Seconds `key:"fade" default:"0.2s" help:"How long the last clip takes to fade out, if the transition has no blend or is to the same state."`
}

func compileCue(n *doc.Node, wardrobe *scene.Wardrobe, scope state.Scope) *animate.Cue {
	isKey := func(key string) bool { return slices.Contains(doc.KeysOf[clipFile](), key) }
	if n.Kind == doc.Map && !slices.ContainsFunc(n.Keys(), isKey) { // it is weights
		n = &doc.Node{Kind: doc.Map, Key: n.Key, Pos: n.Pos, Parent: n.Parent, Items: []*doc.Node{
			{Kind: doc.Map, Key: "name", Pos: n.Pos, Parent: n.Parent, Items: n.Items},
		}}
	}
	def, ok := doc.Decode[clipFile](scope.Report, n)
	if !ok || def.Name == nil {
		return nil
	}
	if def.Start == nil {
		def.Start = n.Stand("start", map[bool]string{true: "0..1", false: "0"}[def.Loop])
	}
	cue := &animate.Cue{Rate: within(def.Rate, 0, 1000, scope), Start: within(def.Start, 0, 1, scope), Fade: float64(def.Fade)}
	how := character.Play{Hold: !def.Loop, Root: def.RootMotion, Timed: !def.Retime, Speed: def.GaitSpeed}
	if def.Name.Kind == doc.Map {
		for _, item := range def.Name.Items {
			cue.Choices = append(cue.Choices, animate.Choice{Play: wardrobe.Play(item.Key, item.KeyPos, how), Weight: within(item, 0, 1e12, scope)})
		}
	} else {
		for _, item := range def.Name.Each() {
			if name, ok := doc.Decode[string](scope.Report, item); ok {
				cue.Choices = append(cue.Choices, animate.Choice{Play: wardrobe.Play(name, item.Pos, how), Weight: func(*formula.Context) float64 { return 1 }})
			}
		}
	}
	if len(def.Name.Items) == 0 && def.Name.Kind != doc.Scalar {
		scope.Report.Errorf(n.Pos, "clip needs the name of one, or auto to go by speed")
	}
	return cue
}

// within compiles a number that has limits. They are checked at once if they can be, and else as it is read.
func within(n *doc.Node, least, most float64, scope state.Scope) func(*formula.Context) float64 {
	e := scope.Compile(n, formula.Number)
	if low, high, known := e.Bounds(); known && low < least {
		scope.Report.Errorf(n.Pos, "%s", outOfRange(n, least, most, low))
	} else if known && high > most {
		scope.Report.Errorf(n.Pos, "%s", outOfRange(n, least, most, high))
	}
	return func(ctx *formula.Context) float64 {
		x := e.Number(ctx)
		if !(x >= least && x <= most) {
			ctx.Fault(ctx, n.Pos, outOfRange(n, least, most, x))
		}
		return geom.Clamp(x, least, most)
	}
}

func outOfRange(n *doc.Node, least, most, x float64) string {
	return fmt.Sprintf("%s must be from %g to %g, not %g", n.Label(), least, most, x)
}
