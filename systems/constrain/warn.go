package constrain

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// deliverable is the stiffness at a particle, for its mass and the square of a substep, at which
// one visit to each element leaves a thing about a quarter softer than it should be.
const deliverable = 1.5

const mostSubsteps = 1000

func (s *System) warn(report *diag.Report) {
	for _, b := range s.bonds {
		if b.Begun && !b.Repeats && b.Made == 0 {
			report.Warnf(b.Pos, "%s ties nothing: no point that it picks is in reach of its target; see max_distance", b.Name)
		}
	}
	for _, f := range s.families {
		if f.Asked == nil || f.store == nil {
			continue
		}
		needed := math.Ceil(float64(s.w.Substeps) * math.Sqrt(f.demand()/deliverable))
		if needed <= float64(s.w.Substeps) {
			continue
		}
		remedy := fmt.Sprintf("it needs %.0f substeps", needed)
		if needed > mostSubsteps {
			remedy += ", which is over the limit"
		}
		report.Warnf(*f.Asked, "%s is stiffer than %d substeps can deliver, so it will be softer than this: %s; or make it coarser or denser",
			f.Name, s.w.Substeps, remedy)
	}
}

// demand returns the stiffness at a typical particle, for its mass and the square of a substep.
func (f *family) demand() float64 {
	s, t := f.thing.s, f.thing
	var demands []float64
	s.forMembers(f.Group, func(ctx *formula.Context, i int32) {
		law, e := s.w.Law.At(ctx.Table, ctx.Row), &f.elements[i]
		k := s.springOf(law, 0, woven(law, float64(e.warp)), e.bulk, 1)
		ease := 0.0
		for _, corner := range f.cornersOf(i) {
			ease += float64(s.perMass[t.First+corner])
		}
		switch {
		case f.kind == &hinges:
			ease /= e.size * e.size
		case f.kind != &spans:
			ease *= 1.7 / (e.size * e.size) // as measured on a hanging sheet and block
		case f.Model == Distance:
			ease /= 4 // a strut is right only at one angle, so only a gross shortfall is worth telling
		}
		if k.stiffness < model.Rigid {
			demands = append(demands, k.stiffness*ease)
		}
	})
	if len(demands) == 0 {
		return 0
	}
	slices.Sort(demands)
	return demands[len(demands)/2] * float64(len(f.elements)) / float64(len(t.Rest))
}
