package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Probe feels for the floor at points that are near each other, and so mostly over one face.
type Probe struct {
	ground *Ground
	last   *face // with no other close above it; or nil
}

// Probe returns a new one.
func (g *Ground) Probe() Probe { return Probe{ground: g} }

// Under returns the height and slope of the highest floor at p's x and z that is within
// reach of p, whether or not there is room to stand on it. The slope is the rise per metre.
func (r *Probe) Under(p geom.Vec3, reach float64) (height float64, slope geom.Vec2, found bool) {
	g, at := r.ground, p.Flat()
	if g.endless {
		return 0, slope, math.Abs(p.Y) <= reach
	}
	// meets takes a face if it is the best so far, and reports whether none can be better.
	meets := func(f *face) bool {
		if !f.holds(at, rounding) {
			return false
		}
		h := f.heightAt(at)
		if math.Abs(h-p.Y) > reach || found && h <= height {
			return false
		}
		if height, slope, found = h, f.slope, true; f.riser {
			slope = geom.Vec2{}
		}
		return !f.covered
	}
	if r.last != nil && meets(r.last) {
		return height, slope, true
	}
	for _, i := range g.floors.at(at) {
		if f := &g.floors.faces[i]; meets(f) {
			r.last = f
			break
		}
	}
	return height, slope, found
}
