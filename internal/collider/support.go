package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

//go:generate go run ./internal/gen -out support_amd64.s

// supportPlain returns the point that lies farthest in a direction, of up to
// maxCorners. Each one's number takes the place of the last bits of its distance.
// So there are no ties, and a plain maximum finds it, with no branch to mispredict.
func supportPlain(points []geom.Vec3, direction geom.Vec3) int {
	const number = maxCorners - 1
	most := int64(math.MinInt64)
	for i := range points {
		most = max(most, ordered(int64(math.Float64bits(points[i].Dot(direction)))&^number|int64(i)))
	}
	return int(ordered(most) & number)
}

// ordered makes the bits of floats sort as the floats do, and undoes that.
func ordered(bits int64) int64 { return bits ^ int64(uint64(bits>>63)>>1) }
