package animate

import "github.com/jostle/jostle/components/geom"

// facing is the unit vector in plan that +Z is turned to.
type facing geom.Vec2

func heading(q geom.Quat) facing {
	return facing{X: 2 * float64(q.Y*q.W), Z: float64(q.W*q.W) - float64(q.Y*q.Y)}
}

func (f facing) world(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: f.Z, Z: -f.X}.Scale(v.X).Add(geom.Vec2(f).Scale(v.Z))
}

func (f facing) local(v geom.Vec2) geom.Vec2 { return facing{X: -f.X, Z: f.Z}.world(v) }

// ease returns the share of the way to its target that something goes in a tick, if it lags by a time.
func ease(dt, lag float64) float64 { return dt / (dt + lag) }
