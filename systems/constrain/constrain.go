// Package constrain moves cloth, strings, hair and soft solids, and ties them to the world and to each other.
//
// It is XPBD in small steps (Macklin et al. 2019): each substep lets the particles
// drift, and then visits every element once. Cloth and solids go sixteen elements
// at a time, by colour. Strings and hair are solved whole, so they do not stretch however fine they are.
package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
)

// System moves a world's soft things.
type System struct {
	w          *state.World
	population *spawn.Population
	stress     ecs.Component[float32] // an element's mean over the last tick; negative if it is squeezed
	plastic    ecs.Component[plastic]

	things   []*Thing
	families []*family
	bonds    []*Bond
	homes    map[uint32]home // by group

	step     float64 // s
	substep  int     // how many have begun in this tick
	restores int     // the world's, when the scratch was last right
	reopened bool    // it has been restored since the last tick

	particles
	schedule
	rods
	knots
}

// home is what a group is to this system. Its thing is never nil.
type home struct {
	thing  *Thing
	family *family
	bond   *Bond
}

// New returns the system of a world, and adds its names to the vocabulary. Meshes gives that of a body's collider.
func New(w *state.World, population *spawn.Population, meshes func(collider int32) *geom.Mesh) *System {
	s := &System{
		w: w, population: population, homes: map[uint32]home{},
		stress: ecs.Register[float32](w.World, "stress"), plastic: ecs.Register[plastic](w.World, "plastic"),
	}
	s.bindParticles()
	s.bindSchedule()
	s.bindRods()
	s.bindKnots(meshes)
	s.addWords()
	return s
}

// Open makes the constraints of tick 0, and warns of what will not be as the scene says.
func (s *System) Open(report *diag.Report) {
	if len(s.things) == 0 || s.w.Failure() != nil {
		return
	}
	s.step = s.w.Dt / float64(s.w.Substeps)
	s.sizeParticles()
	s.sizeKnots()
	s.Rouse()
	if s.w.Log = nil; s.w.Failure() == nil {
		s.warn(report)
		s.refreshFamilies()
		s.moorAhead()
	}
}

// Rouse catches up with what has been done to soft things, makes the constraints that are due, and wakes the bodies that they hold.
func (s *System) Rouse() {
	if len(s.things) == 0 {
		return
	}
	s.reopened, s.restores = s.restores != s.w.Restores, s.w.Restores
	for _, t := range s.things {
		if t.Made > 0 {
			t.catchUp()
		}
	}
	s.placeParticles()
	s.renewTies()
}

// Prepare packs the particles, elements and ties for the tick's substeps.
func (s *System) Prepare() {
	if len(s.things) == 0 {
		return
	}
	s.substep = 0
	s.launchParticles()
	s.refreshFamilies()
	s.listKnots()
	s.listRods()
	s.listStages()
}

func (s *System) refreshFamilies() {
	for _, f := range s.families {
		f.refresh()
	}
}

// Substep advances by one of the tick's substeps. What is solved last is held best.
func (s *System) Substep() {
	if len(s.things) == 0 {
		return
	}
	s.substep++
	s.driftParticles()
	s.aim()
	s.lead()
	s.solveStages()
	s.slide()
	s.solveRods()
	s.pull()
	s.settle()
}

// Finish writes the particles and elements back, and lets those that are strained flow or break.
func (s *System) Finish() {
	if len(s.things) == 0 {
		return
	}
	s.landParticles()
	s.recordElements()
	if s.w.Failure() != nil {
		return
	}
	s.recordKnots()
	for _, t := range s.things {
		if t.Present() {
			t.wear()
		}
	}
	s.w.Rearranged()
}

// snap removes an element that has given way.
func (s *System) snap(e ecs.Entity) {
	s.population.Report(state.Broke, e)
	s.population.Remove(e)
}
