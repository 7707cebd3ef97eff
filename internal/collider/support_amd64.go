//go:build amd64 && !purego

package collider

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/components/geom"
)

var wide = cpu.X86.HasAVX2

func support(points []geom.Vec3, direction geom.Vec3) int {
	if wide && len(points) >= 4 {
		return supportAVX2(&points[0], len(points), direction.X, direction.Y, direction.Z)
	}
	return supportPlain(points, direction)
}

//go:noescape
func supportAVX2(points *geom.Vec3, count int, x, y, z float64) int
