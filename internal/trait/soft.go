package trait

import (
	"math"
	"strings"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// Matter is the keys for state.Matter.
type Matter struct {
	Density         *doc.Node `key:"density,live" is:"expression" min:"1e-9" max:"1e9" unit:"kg/m, kg/m² or kg/m³" otherwise:"0.05 for a string or hair, 0.2 for cloth and 1000 for a solid" help:"Each particle has the mass of the length, area or volume round it."`
	Thickness       *doc.Node `key:"thickness,live" is:"expression" max:"1000" unit:"m" otherwise:"a quarter of the mean edge" help:"Each particle's radius. edge_length / 4 follows an uneven mesh."`
	Friction        *doc.Node `key:"friction,live" is:"expression" max:"1000" otherwise:"0.6" help:"Two combine as their geometric mean."`
	VelocityDamping *doc.Node `key:"velocity_damping,live" is:"expression" max:"1e6" unit:"1/s" otherwise:"0.5" help:"The rate at which velocity decays."`
	Collide         *doc.Node `key:"collide,live" is:"expression" otherwise:"true" help:"Whether it hits shapes, bodies, agents, other soft things and itself."`
}

// Law is the keys for state.Law.
type Law struct {
	Stiffness            *doc.Node `key:"stiffness,live" is:"expression" max:"1e18" otherwise:"rigid; but a bend's is 1e-5 for cloth, 0.001 for hair and 0 for a string" help:"Of the material, whatever the resolution. Stretch: N for a string or hair, N/m for cloth, and Pa for a solid. Bend: N·m² for a string or hair, and N·m for cloth. A constraint: N/m at each point."`
	WeftStiffness        *doc.Node `key:"weft_stiffness,live" is:"expression" max:"1e18" unit:"N/m" otherwise:"the stiffness" help:"Of a cloth's edges across its warp. It is the second of stiffness: [warp, weft]."`
	CompressionStiffness *doc.Node `key:"compression_stiffness,live" is:"expression" max:"1e18" otherwise:"the stiffness" help:"In place of the stiffness, while it is shorter or smaller than at rest."`
	TangentStiffness     *doc.Node `key:"tangent_stiffness,live" is:"expression" max:"1e18" unit:"N/m" otherwise:"0" help:"Holds an attached point on the side of its anchor where it began. Without it, it swings round."`
	Damping              *doc.Node `key:"damping,live" is:"expression" max:"1e6" otherwise:"0; but 0.1 for a constraint with a stiffness and no slide" help:"As a share of critical, for each element between its own particles."`
	RestScale            *doc.Node `key:"rest_scale,live" is:"expression" max:"1000" otherwise:"1" help:"Multiplies its rest length, size or angle."`
	PreserveVolume       *doc.Node `key:"preserve_volume,live" is:"expression" otherwise:"true" help:"Whether a solid keeps its volume, to within a few percent."`
	Linear               *doc.Node `key:"linear,live" is:"expression" otherwise:"false" help:"A solid's stress at strain ε is stiffness · ε if so, and else that times 1 + ε²."`
	Dropoff              *Dropoff  `key:"dropoff" help:"Stiffness that changes with the distance from rest."`
	Plastic              *Plastic  `key:"plastic" help:"Lets the rest shape flow toward the present one."`
	Break                *Break    `key:"break" help:"Removes the element at the end of a tick in which it is past any of these."`
}

// Dropoff, Plastic and Break are keys within a Law.
type (
	Dropoff struct {
		Distance   *doc.Node `key:"distance,required,live" is:"expression" min:"1e-9" max:"1e9" unit:"m, or degrees for a bend by angle" help:"With this as d, the force at x from rest is k·x·(1 − x/d), and none past d."`
		Increasing *doc.Node `key:"increasing,live" is:"expression" otherwise:"false" help:"If so, the force is k·x·min(x/d, 1)."`
	}
	Plastic struct {
		Threshold *doc.Node `key:"threshold,required,live" is:"expression" max:"1e9" help:"The strain past which it flows: degrees for a bend by angle, and metres for a constraint."`
		Rate      *doc.Node `key:"rate,live" is:"expression" max:"1e9" unit:"1/s" otherwise:"10" help:"At which the strain past the threshold becomes lasting."`
		Hardening *doc.Node `key:"hardening,live" is:"expression" min:"1e-6" max:"1e6" otherwise:"1" help:"Multiplies the stiffness for each unit of flow."`
	}
	Break struct {
		Stress   *doc.Node `key:"stress,live" is:"expression" max:"1e18" otherwise:"never" help:"A load, in the units of its stress."`
		Distance *doc.Node `key:"distance,live" is:"expression" max:"1e9" unit:"m" otherwise:"never" help:"From rest."`
		Ratio    *doc.Node `key:"ratio,live" is:"expression" max:"1e9" otherwise:"never" help:"A strain: 0.5 is half as long again as at rest."`
		Angle    *doc.Node `key:"angle,live" is:"expression" max:"1e9" unit:"degrees" otherwise:"never" help:"From rest. Of an attach, how far it may swing."`
	}
)

// newMatter leaves density and thickness to each group, since their defaults depend on its form.
func newMatter(w *state.World) *Settings[state.Matter] {
	return newSettings[Matter](w, w.Matter, state.Matter{Friction: 0.6, VelocityDamping: 0.5, Collide: true})
}

func newLaw(w *state.World) *Settings[state.Law] {
	const auto = components.Automatic
	never := math.Inf(1)
	s := newSettings[Law](w, w.Law, state.Law{
		Stiffness: never, WeftStiffness: auto, CompressionStiffness: auto, RestScale: 1, PreserveVolume: true,
		DropoffDistance: never, PlasticThreshold: never, PlasticRate: 10, PlasticHardening: 1,
		BreakStress: never, BreakDistance: never, BreakRatio: never, BreakAngle: never,
	})
	s.resolve = func(l state.Law) state.Law {
		l.WeftStiffness, l.CompressionStiffness = l.Stiffness, l.Stiffness
		return l
	}
	return s
}

// WarpAndWeft returns the two settings that a stiffness of [warp, weft] stands for, or nil for any other node. Its key may be a path.
func WarpAndWeft(pair *doc.Node) []*doc.Node {
	owner, isStiffness := strings.CutSuffix(pair.Key, "stiffness")
	if !isStiffness || pair.Kind != doc.List || len(pair.Items) != 2 {
		return nil
	}
	warp, weft := *pair.Items[0], *pair.Items[1]
	warp.Key, warp.KeyPos, weft.Key, weft.KeyPos = pair.Key, warp.Pos, owner+"weft_stiffness", weft.Pos
	return []*doc.Node{&warp, &weft}
}
