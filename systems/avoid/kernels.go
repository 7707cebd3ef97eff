package avoid

import (
	"math"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// These kernels define the model. Those in assembly do the same operations in
// the same order, eight lanes at once, and so give the same bits.

const width = model.Width

type (
	body  = model.Body
	will  = model.Will
	disc  = model.Disc
	run   = model.Run
	lanes = model.Lanes
)

func dot(ax, az, bx, bz float32) float32   { return float32(ax*bx) + float32(az*bz) }
func cross(ax, az, bx, bz float32) float32 { return float32(ax*bz) - float32(az*bx) }

func offset(to, from int32) float32 { return float32(to-from) * model.Unit }

// level reports whether another is on a lane's storey.
func level(l *lanes, i int, y, radii float32) bool {
	return f32.Abs(y-l.Y[i]) < f32.Greater(l.Storey, radii)
}

// turnPlain sums the way that each lane is urged, by personal space and by anticipation.
func turnPlain(l *lanes, n int, items []radix.Item, bodies []body, runs []run) {
	for i := range n {
		var sumX, sumZ float32
		for _, r := range runs {
			for _, item := range items[r.Start:r.End] {
				other := &bodies[item.Index()]
				x, z, radii := offset(other.X, l.X[i]), offset(other.Z, l.Z[i]), l.Radius[i]+other.Radius
				squared, reach := dot(x, z, x, z), radii+l.Sight[i]
				reachSquared := float32(reach * reach)
				if !(squared < reachSquared && squared > 0 && level(l, i, other.Y, radii)) {
					continue
				}
				// The small count by their area, or a crowd of them would drive a giant back.
				heed := f32.Lesser(other.Radius*other.Radius*l.PerBulk[i], 1)
				distance := f32.Sqrt(squared)
				perDistance := 1 / distance
				intrusion := f32.Greater(1-float32(f32.Greater(distance-radii, 0)*l.PerSpace[i]), 0)
				facing := float32(dot(x, z, l.HX[i], l.HZ[i]) * perDistance * model.RepulsionAhead)
				repulsion := intrusion * intrusion * (facing + model.Repulsion) * (perDistance * heed)
				sumX, sumZ = sumX-float32(repulsion*x), sumZ-float32(repulsion*z)

				closingX, closingZ := l.FX[i]-other.VX, l.FZ[i]-other.VZ
				perSpeed := 1 / f32.Sqrt(dot(closingX, closingZ, closingX, closingZ))
				wayX, wayZ := float32(closingX*perSpeed), float32(closingZ*perSpeed)
				ahead, aside := dot(x, z, wayX, wayZ), cross(wayX, wayZ, x, z)
				if !(ahead > 0 && perSpeed < 1/model.Still) {
					continue
				}
				berth := radii + l.Clearance[i]
				urge := f32.Greater(berth-f32.Abs(aside), 0) * (reachSquared - squared) / (berth * reachSquared)
				along, strength := dot(l.FX[i], l.FZ[i], other.FX, other.FZ), float32(model.Anticipation)
				if along < 0 {
					strength = model.Anticipation * model.Oncoming
				}
				urge = urge * f32.Greater(1-float32(ahead*perSpeed*(1/model.Foresight)), 0) * (heed * strength)
				// The bias breaks deadlocks. Among those who go the same way it would pump a jam sideways.
				bias := float32(0)
				if along <= 0 {
					bias = radii * model.KeepRight
				}
				if aside <= bias {
					urge = -urge
				}
				sumX, sumZ = sumX+float32(urge*wayZ), sumZ-float32(urge*wayX)
			}
		}
		l.SumX[i], l.SumZ[i] = sumX, sumZ
	}
	repeatLast(n, &l.SumX, &l.SumZ)
}

// repeatLast gives the spare lanes the results of the member that they repeat.
func repeatLast(n int, a, b *[width]float32) {
	for i := n; i < width; i++ {
		a[i], b[i] = a[n-1], b[n-1]
	}
}

// gapPlain finds the least gap to anyone in each lane's way, and counts those whom it follows.
func gapPlain(l *lanes, n int, items []radix.Item, bodies []body, runs []run) {
	for i := range n {
		least, ahead := float32(math.MaxFloat32), float32(0)
		for _, r := range runs {
			for _, item := range items[r.Start:r.End] {
				other := &bodies[item.Index()]
				x, z, radii := offset(other.X, l.X[i]), offset(other.Z, l.Z[i]), l.Radius[i]+other.Radius
				squared, reach := dot(x, z, x, z), radii+l.Sight[i]
				if !(squared < reach*reach && dot(x, z, l.HX[i], l.HZ[i]) > 0 && level(l, i, other.Y, radii)) {
					continue
				}
				corridor := float32(model.Edgeways)
				if dot(l.FX[i], l.FZ[i], other.FX, other.FZ) >= 0 {
					corridor, ahead = model.Corridor, ahead+1
				}
				if f32.Abs(cross(l.HX[i], l.HZ[i], x, z)) < radii*corridor {
					least = f32.Lesser(f32.Sqrt(squared)-float32(radii*model.Squeeze), least)
				}
			}
		}
		l.Gap[i], l.Ahead[i] = least, ahead
	}
	repeatLast(n, &l.Gap, &l.Ahead)
}

// overlapPlain sums each lane's share of its overlaps, as the move that would end them.
func overlapPlain(l *lanes, n int, discs []disc, runs []run) {
	for i := range n {
		var sumX, sumZ float32
		for _, r := range runs {
			for j := r.Start; j < r.End; j++ {
				other := &discs[j]
				x, z, radii := offset(other.X, l.X[i]), offset(other.Z, l.Z[i]), l.Radius[i]+other.Radius
				if squared := dot(x, z, x, z); squared < radii*radii && squared > 0 && level(l, i, other.Y, radii) {
					distance := f32.Sqrt(squared)
					share := (radii - distance) * other.Push / (distance * (l.Push[i] + other.Push))
					sumX, sumZ = sumX-float32(share*x), sumZ-float32(share*z)
				}
			}
		}
		l.SumX[i], l.SumZ[i] = sumX, sumZ
	}
	repeatLast(n, &l.SumX, &l.SumZ)
}
