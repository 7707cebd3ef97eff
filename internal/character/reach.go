package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Shares of a leg's length.
const (
	straightest = 0.995 // past which a knee snaps
	deepestDrop = 0.6
)

// Overreach returns how far a hip must come down for a leg to span the way to it from the ankle. It is negative if there is slack.
func Overreach(span geom.Vec3, length float64) float64 {
	reach := float64(straightest * length)
	return min(span.Y-math.Sqrt(max(float64(reach*reach)-span.Flat().Dot(span.Flat()), 0)), float64(deepestDrop*length))
}

// stand leans and lowers the body, and bends each leg to put its foot in place.
func (c *Character) stand(f *Footing, p *Poser) {
	pose := p.placed
	var ankles [MaxLegs]geom.Pose
	var hips geom.Vec3
	for i := range c.legs {
		leg, foot := &c.legs[i], &f.Feet[i]
		turn := leg.turn(pose)
		turn = foot.Turn.Wide().Mul(chord(turn, level(turn), float64(foot.Planted)).Unit())
		ankles[i] = geom.Pose{At: foot.Sole.Wide().Sub(turn.Rotate(leg.sole)), Turn: turn.Mul(c.rest[leg.Ankle].Turn)}
		hips = hips.Add(pose[leg.Hip].At.Scale(1 / float64(len(c.legs))))
	}
	body := figure.Rigid(geom.Vec3{}, f.Lean.Wide())
	body.At = hips.Sub(body.Turn.Rotate(hips)).Add(geom.Vec3{Y: float64(f.Rise)})
	drop := 0.0
	for i := range c.legs {
		leg := &c.legs[i]
		hip, knee, ankle := pose[leg.Hip].At, pose[leg.Knee].At, pose[leg.Ankle].At
		drop = max(drop, Overreach(body.Pose.Apply(hip).Sub(ankles[i].At), knee.Sub(hip).Len()+ankle.Sub(knee).Len()))
	}
	body.At.Y -= drop
	turned := body.Matrix()
	for i := range pose {
		pose[i].At, pose[i].Turn = turned.Apply(pose[i].At), body.Turn.Mul(pose[i].Turn)
	}
	for i := range c.legs {
		c.reach(pose, &c.legs[i], ankles[i])
	}
}

// reach bends a knee until the leg is as long as the way to a place, and swings the leg there.
func (c *Character) reach(pose []figure.Transform, leg *Leg, to geom.Pose) {
	hip, knee := pose[leg.Hip].At, pose[leg.Knee].At
	upper, lower, way := knee.Sub(hip), pose[leg.Ankle].At.Sub(knee), to.At.Sub(hip)
	a, b := upper.Len(), lower.Len()
	if a == 0 || b == 0 || way == (geom.Vec3{}) {
		return // a clip has scaled it away
	}
	// The clip's own bend gives the knee's axis, unless the leg is too straight to tell.
	along, hinge := upper.Scale(1/a), pose[leg.Hip].Turn.Rotate(leg.bend)
	bent := along.Cross(lower).Scale(1 / b)
	axis := bent.Scale(math.Copysign(1, bent.Dot(hinge))).Add(hinge.Scale(0.05)).Across(along).Unit()
	cos := geom.Clamp((way.Dot(way)-float64(a*a)-float64(b*b))/(2*a*b), -0.98, 1)
	shin := along.Scale(cos).Add(axis.Cross(along).Scale(math.Sqrt(1 - float64(cos*cos))))
	c.swing(pose, leg.Knee, geom.Between(lower.Scale(1/b), shin))
	c.swing(pose, leg.Hip, geom.Between(pose[leg.Ankle].At.Sub(hip).Unit(), way.Unit()))
	c.swing(pose, leg.Ankle, to.Turn.Mul(pose[leg.Ankle].Turn.Inverse()))
}
