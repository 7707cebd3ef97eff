// Package touch keeps soft things out of the scenery, agents, bodies, each other and themselves.
//
// Each particle has a forecast: a straight path to the end of a spell, which is the whole tick
// unless things are wild. Surfaces are cut into patches, and each patch lists what its forecasts
// come near. A particle that strays from its path gets a new one, and its patches list again,
// so speed alone hides nothing.
//
// A contact is a plane, found from where things were before they met. It is kept until
// they have slid a little, so most substeps do no geometry.
package touch

import (
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

// System collides a world's soft things. It has no state but scratch.
type System struct {
	w     *state.World
	motes *state.Motes

	step float64 // s
	now  float32 // the substeps that have passed
	spell

	restores int // the world's, in the last tick

	things  []thing
	patches []*patch // of the things that collide in this tick

	// By slot:
	forecasts []forecast
	grains    []grain
	earlier   []state.Mote // as the last substep began

	broad
	obstacles []obstacle
	capsules  []collider.Shape
	sleepers  []*state.Rigid
	workers   []worker

	jobs struct{ check, measure, enclose, list, fend, refend func() }
}

// worker is one goroutine's scratch.
type worker struct {
	collider.Surveyor
	scout
	sightings []sighting
	keys      []uint64         // of those
	round     [3][]model.Block // a patch's points, edges and pieces, while its probes are listed
	_         [64]byte
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{w: w, motes: &w.Motes, workers: make([]worker, w.Pool.Workers())}
	s.jobs.check = s.each(&s.patches, 16, s.check)
	s.jobs.measure = s.each(&s.changed, 8, s.measure)
	s.jobs.enclose = s.each(&s.changed, 8, s.enclose)
	s.jobs.list = s.each(&s.changed, 2, s.list)
	s.jobs.fend = s.each(&s.grounded, 8, func(v *worker, p *patch) { s.fend(v, p.scenery) })
	s.jobs.refend = s.each(&s.grounded, 8, func(v *worker, p *patch) { s.refend(v, p.scenery, nudged) })
	return s
}

// each returns a phase that does some work on each patch of a list, in parallel, so many to a part.
func (s *System) each(list *[]*patch, share parallel.Grain, work func(*worker, *patch)) func() {
	job := func(worker, part int) {
		for _, p := range parallel.Part(share, part, *list) {
			work(&s.workers[worker], p)
		}
	}
	return func() { s.w.Pool.Run(share.Parts(len(*list)), job) }
}

// Prepare begins a tick. The particles and the bodies must be ready for theirs.
func (s *System) Prepare() {
	w := s.w
	s.step, s.now, s.spell = w.Dt/float64(w.Substeps), 0, spell{end: float32(w.Substeps)}
	s.restores = w.Restores
	s.gatherThings()
	if s.obstacles = s.obstacles[:0]; len(s.patches) > 0 {
		s.gatherObstacles()
	}
}

// Press ends the overlaps that the constraints have left, and pushes the bodies, which have yet to take this substep.
func (s *System) Press() {
	if len(s.patches) == 0 {
		return
	}
	s.aimObstacles()
	s.jobs.check()
	s.relist()
	copy(s.earlier, s.motes.Before)

	// What cannot give way goes first, so that what lies on it can bear a load.
	s.jobs.fend()
	for _, p := range s.busy {
		s.fend(&s.workers[0], p.driven)
	}
	s.partAll()
	for _, p := range s.busy {
		s.fend(&s.workers[0], p.loose)
	}
	s.noteCourses()
}

// Settle follows the bodies' substep. What cannot give way has the last word.
func (s *System) Settle() {
	if len(s.patches) == 0 {
		return
	}
	if s.followBodies() {
		for _, p := range s.busy {
			s.refit(&s.workers[0], p.loose)
		}
	}
	for _, p := range s.busy {
		s.refend(&s.workers[0], p.driven, jostled)
	}
	if len(s.busy) > 0 {
		s.jobs.refend()
	}
	s.carryProbes()
	s.now++
}
