package roll

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// tray is the bounds of a level rectangle, whose rim a ball meets with its side. At any other
// open edge it is the centre that turns back, or small holes would pen a large ball in.
type tray geom.Box

// trayOf returns nil for any other surface.
func trayOf(land *state.Land) *tray {
	box := land.Mesh.Bounds()
	size := box.Size()
	if share := land.Skin().Area() / (size.X * size.Z); share > 0.999 && share < 1.001 && size.Y < 1e-3*max(size.X, size.Z) {
		return (*tray)(&box)
	}
	return nil
}

// rebound turns back a ball that would cut into the rim within a time.
func (t *tray) rebound(b *ball, time float64) {
	along := func(at, speed, low, high float64) float64 {
		const snug = 3 // radii; in a narrower tray it could only tremble
		next := at + float64(speed*time)
		if high-low > snug*b.radius && (speed < 0 && next-b.radius < low || speed > 0 && next+b.radius > high) {
			return -speed
		}
		return speed
	}
	b.velocity.X = along(b.At.X, b.velocity.X, t.Min.X, t.Max.X)
	b.velocity.Z = along(b.At.Z, b.velocity.Z, t.Min.Z, t.Max.Z)
}
