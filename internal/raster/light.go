package raster

import "github.com/jostle/jostle/components/geom"

// Warm sun and cool sky, which sum to about white on level ground.
var (
	sunlight = rgb{0.76, 0.67, 0.52}
	skylight = rgb{0.53, 0.59, 0.71}
	bounce   = rgb{0.42, 0.40, 0.40} // from the ground, on what faces down
)

const (
	sunElevation = 44 * geom.Degree
	// sunBearing is from the camera's own: over its left shoulder, so that the
	// two visible sides of a box differ and shadows fall in plain view.
	sunBearing = -72 * geom.Degree
	// sunRadius is the width of half a penumbra for each metre from its caster.
	sunRadius = 0.045
)

var vertical = geom.Vec3{Y: 1}

// ambient returns the light of the open sky and the ground on a surface whose
// normal has the given upward component.
func ambient(upward float32) rgb { return bounce.mix(skylight, 0.5+0.5*upward) }
