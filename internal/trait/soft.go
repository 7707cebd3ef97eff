package trait

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// Matter is the keys for state.Matter.
type Matter struct {
	Density         *doc.Node `key:"density" is:"expression" min:"1e-9" max:"1e9" help:"In kg/m for a string or hair, kg/m² for cloth and kg/m³ for a solid. By default 0.05, 0.2 and 1000."`
	Thickness       *doc.Node `key:"thickness" is:"expression" max:"1000" help:"Each particle's radius, in metres. By default a quarter of the mean edge length."`
	Friction        *doc.Node `key:"friction" is:"expression" max:"1000" help:"Two combine as their geometric mean. By default 0.6."`
	VelocityDamping *doc.Node `key:"velocity_damping" is:"expression" max:"1e6" help:"The rate at which velocity decays, a second. By default 0.5."`
	Collide         *doc.Node `key:"collide" is:"expression" help:"Whether it hits shapes, bodies, agents, other soft things and itself. By default true."`
}

// Law is the keys for state.Law.
type Law struct {
	Stiffness            *doc.Node `key:"stiffness" is:"expression" max:"1e18" help:"Of the material, whatever the resolution. Left out, stretch and constraints are rigid."`
	WeftStiffness        *doc.Node `key:"weft_stiffness" is:"expression" max:"1e18" help:"Of a cloth's edges across its warp. By default the same as along it."`
	CompressionStiffness *doc.Node `key:"compression_stiffness" is:"expression" max:"1e18" help:"In place of the stiffness, while it is shorter or smaller than at rest."`
	TangentStiffness     *doc.Node `key:"tangent_stiffness" is:"expression" max:"1e18" help:"How an attachment resists swinging about its anchor, in N/m. By default 0."`
	Damping              *doc.Node `key:"damping" is:"expression" max:"1e6" help:"As a share of critical. By default 0."`
	RestScale            *doc.Node `key:"rest_scale" is:"expression" max:"1000" help:"Multiplies its rest length, size or angle. By default 1."`
	PreserveVolume       *doc.Node `key:"preserve_volume" is:"expression" help:"Whether a solid keeps its volume. By default true."`
	Linear               *doc.Node `key:"linear" is:"expression" help:"Whether a solid is as soft at large strains as at small. By default it stiffens."`
	Dropoff              *Dropoff  `key:"dropoff" help:"Stiffness that changes with the distance from rest."`
	Plastic              *Plastic  `key:"plastic" help:"Lets the rest shape flow toward the present one."`
	Break                *Break    `key:"break" help:"Removes the element once it is past any of these."`
}

// Dropoff, Plastic and Break are keys within a Law.
type (
	Dropoff struct {
		Distance   *doc.Node `key:"distance,required" is:"expression" min:"1e-9" max:"1e9" help:"Where it has fallen to nothing, in metres; in degrees for bend."`
		Increasing *doc.Node `key:"increasing" is:"expression" help:"If true, it rises from nothing at rest to all of it there."`
	}
	Plastic struct {
		Threshold *doc.Node `key:"threshold,required" is:"expression" max:"1e9" help:"The strain past which it flows; degrees for bend, and metres for a constraint."`
		Rate      *doc.Node `key:"rate" is:"expression" max:"1e9" help:"At which the strain past the threshold becomes lasting, a second. By default 10."`
		Hardening *doc.Node `key:"hardening" is:"expression" min:"1e-6" max:"1e6" help:"Multiplies the stiffness for each unit of flow. By default 1."`
	}
	Break struct {
		Stress   *doc.Node `key:"stress" is:"expression" max:"1e18" help:"A load, in the units of its stress."`
		Distance *doc.Node `key:"distance" is:"expression" max:"1e9" help:"From rest, in metres."`
		Ratio    *doc.Node `key:"ratio" is:"expression" max:"1e9" help:"A strain: 0.5 is half as long again as at rest."`
		Angle    *doc.Node `key:"angle" is:"expression" max:"1e9" help:"From rest, in degrees."`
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
