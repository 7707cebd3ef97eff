package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// plastic is what an element has kept of its strains.
type plastic struct {
	Flow float32    // all that it has flowed
	Set  [3]f32.Vec // what that has added to its rest form
}

// spring is a law as a substep applies it. A stiffness is times the square of the substep, so is a mass.
type spring struct {
	stiffness, compression float64
	damping                float64 // twice its share of critical
	fade, fadeSlope        float64
}

// springOf returns the spring of an element with some stiffness and bulk. Its strain is so much for each unit of dropoff.
func (s *System) springOf(law *state.Law, flow float32, stiffness, bulk, unit float64) spring {
	scale := bulk * s.step * s.step
	if law.PlasticHardening != 1 && flow != 0 {
		scale *= geom.Clamp(geom.Pow(law.PlasticHardening, float64(flow)), 1e-12, 1e12)
	}
	k := spring{stiffness: min(stiffness*scale, model.Rigid), damping: 2 * law.Damping, fade: 1}
	if k.compression = k.stiffness; law.CompressionStiffness >= 0 {
		k.compression = min(law.CompressionStiffness*scale, model.Rigid)
	}
	if geom.Finite(law.DropoffDistance) {
		if k.fadeSlope = -1 / (law.DropoffDistance * unit); law.DropoffIncreasing {
			k.fade, k.fadeSlope = 0, -k.fadeSlope
		}
	}
	return k
}

// at returns its stiffness at a strain, and its damping for a mass.
func (k *spring) at(strain, mass float64) (stiffness, damping float64) {
	if stiffness = k.stiffness; strain < 0 {
		stiffness = k.compression
	}
	if k.fadeSlope != 0 {
		stiffness = float64(stiffness * geom.Clamp(k.fade+float64(k.fadeSlope*math.Abs(strain)), 0, 1))
	}
	if k.damping != 0 {
		damping = float64(k.damping * math.Sqrt(stiffness*mass))
	}
	return stiffness, damping
}

// woven returns the stiffness of a thread between the warp and the weft. It is nearer the softer, as springs in a row are.
func woven(law *state.Law, warp float64) float64 {
	switch {
	case law.WeftStiffness < 0 || warp > 1-1e-6:
		return law.Stiffness
	case warp < 1e-6:
		return law.WeftStiffness
	}
	return 1 / (warp/law.Stiffness + (1-warp)/law.WeftStiffness)
}

// flows returns the share of a strain that becomes lasting in one tick.
func (s *System) flows(law *state.Law, strain float64) float64 {
	if !(strain > law.PlasticThreshold) {
		return 0
	}
	return float64((1 - geom.Exp(float64(-law.PlasticRate*s.w.Dt))) * (1 - law.PlasticThreshold/strain))
}

// survey is what a family's laws ask of it.
type survey struct {
	full   bool // some are more than plain springs
	yields bool // some may flow or break
	slack  bool // some are meant to be other than their first length
}

func (v *survey) add(law *state.Law) {
	fades := geom.Finite(law.DropoffDistance)
	v.full = v.full || fades || law.Damping != 0 || law.CompressionStiffness >= 0
	v.yields = v.yields || geom.Finite(min(law.PlasticThreshold, law.BreakStress, law.BreakDistance, law.BreakRatio, law.BreakAngle))
	v.slack = v.slack || v.yields || fades || geom.Finite(law.Stiffness) || law.WeftStiffness >= 0 || law.RestScale != 1
}
