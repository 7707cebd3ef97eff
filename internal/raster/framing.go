package raster

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

const (
	fieldOfView = 20 * geom.Degree // from top to bottom of a 16:9 picture
	// The camera looks further down on a flat subject than on a tall one. The top
	// of the picture stays below the horizon, so every ray meets the backdrop.
	highestView, lowestView = 33 * geom.Degree, 20 * geom.Degree
	// filled is the share of the picture's width or height that the subject takes.
	filled = 0.95
	// slack is the share that it takes after the camera has had to draw back.
	slack = 0.72
)

// bearings are the three-quarter views to choose from, from +Z toward +X.
var bearings = [...]float64{28 * geom.Degree, 62 * geom.Degree}

// framing decides where the camera stands.
type framing struct {
	started bool
	settled bool    // whether there has been anything to look at
	held    outline // all that the camera has undertaken to show
}

// follow places the camera if need be, and reports whether it did.
func (f *framing) follow(c *camera, s *set, figures []Figure, pieces []instance) (moved bool) {
	if !f.settled {
		first := chooseSubject(slices.Concat(s.instances, s.pliant), figures, withoutStrays(pieces))
		if f.settled = !first.bounds.Empty(); !f.settled {
			if f.started {
				return false
			}
			first = bareStage
		}
		f.started = true
		f.compose(c, first, len(s.hollows) > 0)
		return true
	}
	lowest := math.Inf(-1)
	if s.staged() {
		lowest = s.base - 0.02*c.distance // what falls off the world is not followed down
	}
	if !escaping(c, figures, pieces, lowest, s.holds) {
		return false
	}
	f.held.include(outlineOf(c, newSubject(castPoints(figures, pieces, lowest)), slack))
	f.held.place(c)
	return true
}

// compose takes the bearing from which the subject looks largest.
func (f *framing) compose(c *camera, s subject, hollow bool) {
	size := s.bounds.Size()
	tallness := size.Y / (size.Flat().Len() + 2*s.margin)
	elevation := geom.Lerp(highestView, lowestView, smoothstep(0.15, 0.8, tallness))
	trial := *c
	for i, bearing := range bearings {
		trial.axes, trial.sun = lookingFrom(bearing, elevation), lookingFrom(bearing+sunBearing, sunElevation)
		if hollow {
			trial.sun = lookingFrom(bearing+hollowSunBearing, hollowSunElevation)
		}
		held := outlineOf(&trial, s, filled)
		held.place(&trial)
		if i == 0 || trial.distance < 0.95*c.distance {
			*c, f.held = trial, held
		}
	}
}

// escaping reports whether any figure on the set is out of view, or a quarter of the
// pieces: a few flying splinters are not worth losing the wall for.
func escaping(c *camera, figures []Figure, pieces []instance, lowest float64, onSet func(geom.Vec3) bool) bool {
	for i := range figures {
		if f := &figures[i]; f.visible() && f.Position.Y >= lowest && !c.sees(f.Position) && onSet(f.Position) {
			return true
		}
	}
	gone := 0
	for i := range pieces {
		if p := pieces[i].place(pieces[i].bounds.Centre()); p.Y >= lowest && !c.sees(p) {
			gone++
		}
	}
	return 4*gone > len(pieces)
}
