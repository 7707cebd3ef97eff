// Package rigid moves rigid bodies under gravity, contacts and joints.
//
// It takes short steps with one sweep of soft constraints in each, and then a
// rigid sweep that takes back the speed gained by pushing out of overlap: the
// "soft step" of Catto's "Solver2D" (2024).
package rigid

import (
	"math"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

//go:generate go run ./internal/gen -out kernels_amd64.s

// A contact's spring, whose frequency is a share of the rate of steps.
//
// Starting from the last step's impulses is an integrator, so the slow sway of a
// tall stack is of third order. It dies away only if (2π·frequency)² is less than
// the number of sweeps in a step, which bounds the frequency at 0.225.
const (
	contactFrequency = 0.18
	sceneryFrequency = 0.25 // a stack has only one such contact
	contactDamping   = 5
	pushOutSpeed     = 1 // m/s, at most
)

// System moves a world's bodies.
type System struct {
	w *state.World

	steps, substep int     // the steps of a tick, and how many substeps have passed
	step           float64 // s

	bodies  []body         // by solid
	motions []model.Motion // likewise, and then stand-ins
	schedule
	pinches
	joints   []joint
	restless []bool // by island

	soft, firm, settling, relaxed model.Pass
	sweeping                      sweep
	jobs                          struct{ load, fill, sweep, keep, place func(worker, part int) }
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{w: w}
	s.jobs.load, s.jobs.place = s.eachSolid(s.load), s.eachSolid(s.place)
	s.jobs.fill, s.jobs.keep = s.eachBatch(s.fill), s.eachBatch(s.keep)
	s.jobs.sweep = s.sweepPart
	return s
}

// Prepare readies the bodies, contacts and joints that collision has listed.
func (s *System) Prepare() {
	w := s.w
	defer s.showMovers()
	if !w.Astir {
		return
	}
	s.steps, s.substep = w.BodySteps(), 0
	s.step = w.Dt / float64(s.steps)
	s.soft, s.firm = s.pass(contactFrequency), s.pass(sceneryFrequency)
	s.settling = s.soft
	s.settling.Rate, s.settling.Firmness, s.settling.Give = 0, 1, 0
	s.relaxed = s.settling
	s.relaxed.Tally = 1

	s.bodies, s.motions = reuse.Resized(s.bodies, len(w.Solids)), reuse.Resized(s.motions, len(w.Solids))
	w.Pool.Run(solidsPerPart.Parts(len(w.Solids)), s.jobs.load)
	s.listContacts()
	s.brace()
	s.lighten()
	s.colour()
	w.Pool.Run(batchesPerPart.Parts(len(s.batches)), s.jobs.fill)
	s.prepareJoints()
}

// Substep advances by one of the tick's substeps.
func (s *System) Substep() {
	w := s.w
	if !w.Astir {
		return
	}
	substeps := max(1, w.Substeps)
	if s.substep++; s.substep*s.steps/substeps == (s.substep-1)*s.steps/substeps {
		return
	}
	s.takePushes()
	s.accelerate()
	s.warmJoints()
	s.sweepColours(warm, &s.soft, &s.firm)
	s.solveJoints(true)
	s.sweepColours(solve, &s.soft, &s.firm)

	s.move()
	s.sweep(advance, s.batches, &s.soft)

	s.solveJoints(false)
	for range s.extraSweeps {
		s.sweepColours(solve, &s.settling, &s.settling)
	}
	s.sweepColours(solve, &s.relaxed, &s.relaxed)
	s.showMovers()
}

// Finish makes bodies bounce, writes them back, reports the blows, and puts still islands to sleep.
func (s *System) Finish() {
	w := s.w
	s.clearImpacts()
	if !w.Astir {
		return
	}
	s.takePushes()
	w.Pool.Run(batchesPerPart.Parts(len(s.batches)), s.jobs.keep)
	s.bounce()
	s.repay()
	s.reportImpacts()
	w.Pool.Run(solidsPerPart.Parts(len(w.Solids)), s.jobs.place)
	s.sleep()
	w.Rearranged()
}

// spring is a soft constraint, as the solver applies it.
type spring struct{ rate, firmness, give float64 }

// newSpring returns a spring whose frequency is a share of the rate of steps.
func newSpring(frequency, damping, step float64) spring {
	angle := float64(2 * math.Pi * frequency)
	drag := float64(2*damping) + angle
	give := 1 / (1 + float64(angle*drag))
	return spring{angle / (drag * step), 1 - give, give}
}

func (s *System) pass(frequency float64) model.Pass {
	k := newSpring(frequency, contactDamping, s.step)
	return model.Pass{
		Rate: float32(k.rate), Firmness: float32(k.firmness), Give: float32(k.give),
		Fastest: -pushOutSpeed, PerStep: float32(1 / s.step), Step: float32(s.step),
	}
}

// How much a worker takes at once.
const (
	solidsPerPart  parallel.Grain = 128
	batchesPerPart parallel.Grain = 16
)

func (s *System) eachSolid(work func(worker, solid int)) func(worker, part int) {
	return func(worker, part int) {
		for i, end := solidsPerPart.Span(part, len(s.bodies)); i < end; i++ {
			work(worker, i)
		}
	}
}

func (s *System) eachBatch(work func(batch int)) func(worker, part int) {
	return func(_, part int) {
		for i, end := batchesPerPart.Span(part, len(s.batches)); i < end; i++ {
			work(i)
		}
	}
}
