package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Under returns the height and slope of the highest floor at p's x and z that is within
// reach of p, whether or not there is room to stand on it. The slope is the rise per metre.
func (g *Ground) Under(p geom.Vec3, reach float64) (height float64, slope geom.Vec2, found bool) {
	if g.endless {
		return 0, slope, math.Abs(p.Y) <= reach
	}
	at := p.Flat()
	for _, i := range g.floors.at(at) {
		f := &g.floors.faces[i]
		if !f.holds(at, rounding) {
			continue
		}
		if h := f.heightAt(at); math.Abs(h-p.Y) <= reach && (!found || h > height) {
			if height, slope, found = h, f.slope, true; f.riser {
				slope = geom.Vec2{}
			}
		}
	}
	return height, slope, found
}
