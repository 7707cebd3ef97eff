package ground

import (
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Tolerances and limits, in metres.
const (
	crack    = 0.002 // how far from a mark the ground is tested; narrower gaps are walked over
	flush    = 0.01  // surfaces this close in height count as one
	leeway   = 0.001 // lets a step or a ceiling that is just at its limit pass, though stored as float32
	skin     = 1e-6  // overlap with a wall that is put down to rounding
	slimmest = 0.01  // the least radius, which no crack between two walls lets through
	furthest = 1e7   // the greatest coordinate of a mesh, and the longest query
)

// steepestStairs is the rise per metre that steps may add to the slope of the floors.
const steepestStairs = 2

// Walkable says what ground counts.
type Walkable struct {
	MaxSlope float64 // radians
	MaxStep  float64 // the greatest rise or drop that is taken in stride, m
	Height   float64 // the headroom needed, m
}

// Ground is the walkable part of a terrain, with the walls that bound it.
type Ground struct {
	step, height float64 // Walkable's, with leeway
	storey       float64 // ground within this height of a walker is on its storey
	climb        float64 // the most that the ground can rise in a metre
	stride       float64 // how far it can go before its height must be found again
	endless      bool
	layered      bool // some floor lies over another
	bounds       geom.Box

	floors, barriers faceSet
	parts            []part
	walls            []wall
	wallIndex        *index
	clearance        clearance
}

// New finds the walkable ground and its walls. Without terrain the ground is the
// endless plane y = 0. Obstacles are never walked on, and their polylines are
// fences that stand w.Height tall.
//
// Faces are walked on from the front. An open mesh that mostly faces down is
// taken to be wound backwards; a closed one that faces inward is a room.
func New(terrain, obstacles []*geom.Mesh, w Walkable) (*Ground, error) {
	if err := errors.Join(w.check(), checkMeshes("terrain", terrain), checkMeshes("obstacle", obstacles)); err != nil {
		return nil, err
	}
	g := &Ground{step: w.MaxStep + leeway, height: w.Height - leeway, endless: len(terrain) == 0}
	g.storey = float64((g.step + g.height) / 2)

	s := survey{Ground: g, leastUp: max(geom.Cos(w.MaxSlope)-1e-9, sheerest)}
	for _, m := range terrain {
		s.addMesh(m, ofTerrain)
	}
	for i, m := range obstacles {
		s.addMesh(m, owner(i))
		s.addMesh(fences(m, w.Height), owner(i))
	}
	if g.endless {
		s.addEndlessFloor()
	} else if g.bounds = g.floors.bounds(); g.bounds.Empty() {
		return nil, fmt.Errorf("the terrain has no walkable ground: no face is within %.4g° of level", w.MaxSlope/geom.Degree)
	}
	g.climb = s.steepest + steepestStairs
	g.stride = geom.Clamp((g.storey-g.step)/g.climb, 0.01, 0.25)
	g.floors.buildIndex(fineCells)
	g.barriers.buildIndex(coarseCells)
	s.findLeaks()

	g.walls = merge(g.wallsAmong(g.marks()))
	g.wallIndex = newIndex(len(g.walls), coarseCells, func(i int32) patch { return g.walls[i].patch(0) })
	g.clearance = newClearance(g.walls)
	return g, nil
}

func (w Walkable) check() error {
	switch {
	case !(w.MaxSlope >= 0 && w.MaxSlope <= math.Pi/2+1e-9):
		return fmt.Errorf("the walkable slope must be from 0° to 90°, not %.4g°", w.MaxSlope/geom.Degree)
	case !(w.MaxStep >= 0):
		return fmt.Errorf("the walkable step must be 0 or more, not %g", w.MaxStep)
	case !(w.Height > w.MaxStep+flush && w.Height <= furthest):
		return fmt.Errorf("the walkable height must be finite and more than the step of %g, not %g", w.MaxStep, w.Height)
	}
	return nil
}

func checkMeshes(kind string, meshes []*geom.Mesh) error {
	world := geom.Box{}.Grow(furthest)
	for i, m := range meshes {
		for _, p := range m.Vertices {
			if !world.Contains(p) {
				return fmt.Errorf("%s %d has a vertex at %v, which is not within %g m of the origin", kind, i, p, furthest)
			}
		}
	}
	return nil
}

// Endless reports whether the ground is the plane y = 0, for want of a terrain.
func (g *Ground) Endless() bool { return g.endless }

// Open reports whether the ground is endless and has no obstacles.
func (g *Ground) Open() bool { return g.endless && len(g.barriers.faces) == 0 }

// Layered reports whether some floor lies over another.
func (g *Ground) Layered() bool { return g.layered }

// Storey returns the height within which ground is on a walker's own storey.
func (g *Ground) Storey() float64 { return g.storey }

// Bounds returns the least box round the walkable ground. For endless ground it is infinite in x and z.
func (g *Ground) Bounds() geom.Box { return g.bounds }

// owner is the number of an obstacle, or ofTerrain.
type owner int32

const ofTerrain owner = -1

func (o owner) is(other owner) bool { return o == other }

func (o owner) among(off []bool) bool { return uint(o) < uint(len(off)) && off[o] }

// tolerated returns how far the owner's faces may rise above a floor without blocking it.
func (g *Ground) tolerated(o owner) float64 {
	if o == ofTerrain {
		return g.step
	}
	return flush
}

// within returns x held between low and furthest. NaN becomes low.
func within(low, x float64) float64 {
	if x > furthest {
		return furthest
	}
	if x > low {
		return x
	}
	return low
}
