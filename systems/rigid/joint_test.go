package rigid

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// Frames whose X is along another axis.
var (
	aboutY = geom.AxisAngle(geom.Vec3{Z: 1}, math.Pi/2)
	aboutZ = geom.AxisAngle(geom.Vec3{Y: 1}, -math.Pi/2)
)

// poseOf returns a body's, or the world's.
func (r *rig) poseOf(e ecs.Entity) geom.Pose {
	if e == 0 {
		return geom.Pose{Turn: level}
	}
	return thing{r, e}.pose()
}

// join joins two bodies as they stand, in a frame of the world's.
func (r *rig) join(a, b ecs.Entity, frame geom.Pose, joint state.Joint) thing {
	within := func(p geom.Pose) geom.Pose {
		return geom.Pose{At: p.Local(frame.At), Turn: p.Turn.Inverse().Mul(frame.Turn)}
	}
	joint.A, joint.B, joint.FrameA, joint.FrameB = a, b, within(r.poseOf(a)), within(r.poseOf(b))
	made := thing{r, r.Spawn(r.Joint.ID())}
	*of(made, r.Joint) = joint
	return made
}

// strain returns how far a joint's anchors have parted, and its angles.
func (r *rig) strain(joint thing) (parted, swing, twist float64) {
	j := of(joint, r.Joint)
	a, b := r.poseOf(j.A), r.poseOf(j.B)
	q := a.Turn.Mul(j.FrameA.Turn).Inverse().Mul(b.Turn.Mul(j.FrameB.Turn))
	return a.Apply(j.FrameA.At).Sub(b.Apply(j.FrameB.At)).Len(), 2 * math.Asin(min(1, math.Hypot(q.Y, q.Z))), 2 * math.Atan(q.X/q.W)
}

func TestAPendulumKeepsTime(t *testing.T) {
	for _, swing := range []float64{0, math.Pi} {
		r := newRig(t, 60, 1)
		bob := r.add(ball(0.1), xyz(math.Sin(0.1), -math.Cos(0.1), 0))
		r.join(0, bob.Entity, geom.Pose{Turn: aboutZ}, state.Joint{Swing: swing, Low: -math.Pi, High: math.Pi})
		period := 2 * math.Pi * math.Sqrt((1+0.4*0.01)/gravity)
		r.run(2.25 * period)
		r.near("its place", bob.at().X, 0, 0.005)
		r.near("its speed", of(bob, r.Velocity).X, -0.1*2*math.Pi/period, 0.01)
	}
}

func TestJointsStopAtTheirLimits(t *testing.T) {
	for name, c := range map[string]struct {
		frame        geom.Quat
		joint        state.Joint
		swing, twist float64
	}{
		"hinge":          {aboutZ, state.Joint{Low: -0.5, High: 0.1}, 0, -0.5},
		"hinge sideways": {aboutY, state.Joint{Low: -1, High: 1}, 0, 0},
		"cone":           {level, state.Joint{Swing: 0.6, Low: -1, High: 1}, 0.6, 0},
		"twist":          {aboutZ.Inverse(), state.Joint{Swing: 0.3, Low: -1, High: 0.4}, 0, 0.4},
		"friction":       {aboutZ, state.Joint{Low: -1, High: 1, Friction: 60}, 0, 0},
	} {
		r := newRig(t, 30, 1)
		arm := r.add(brick(xyz(1, 0.1, 0.1), geom.Vec3{}), xyz(0.5, 0, 0))
		joint := r.join(0, arm.Entity, geom.Pose{Turn: c.frame}, c.joint)
		r.run(3)
		parted, swing, twist := r.strain(joint)
		r.near(name+": the parting", parted, 0, 0.001)
		r.near(name+": the swing", swing, c.swing, 0.02)
		r.near(name+": the twist", twist, c.twist, 0.02)
		r.expect(arm.asleep(), name+" is awake")
		r.Despawn(joint.Entity)
		r.run(1)
		r.expect(arm.at().Y < -4, name+" hangs on nothing")
	}
}

// doll adds a jointed figure, whose limbs overlap where they meet.
func (r *rig) doll(at geom.Vec3) (limbs, joints []thing) {
	limb := func(parent ecs.Entity, radius float64, from geom.Vec3, down float64, frame geom.Quat, joint state.Joint) ecs.Entity {
		b := r.add(rod(radius, math.Abs(down)), at.Add(from).Sub(geom.Vec3{Y: down / 2}))
		if limbs, joint.Friction = append(limbs, b), 0.5; parent != 0 {
			joints = append(joints, r.join(parent, b.Entity, geom.Pose{At: at.Add(from), Turn: frame}, joint))
		}
		return b.Entity
	}
	socket, knee := state.Joint{Swing: 1, Low: -0.4, High: 0.4}, state.Joint{High: 2.2}
	trunk := limb(0, 0.14, xyz(0, 1.4, 0), 0.4, level, socket)
	limb(trunk, 0.1, xyz(0, 1.55, 0), -0.1, aboutY, socket)
	for _, side := range []float64{-1, 1} {
		limb(limb(trunk, 0.07, xyz(0.09*side, 0.9, 0), 0.4, aboutY, socket), 0.05, xyz(0.09*side, 0.5, 0), 0.4, level, knee)
		limb(limb(trunk, 0.05, xyz(0.22*side, 1.4, 0), 0.3, aboutY, socket), 0.04, xyz(0.22*side, 1.1, 0), 0.3, level, knee)
	}
	return limbs, joints
}

func TestADollFallsDownStairs(t *testing.T) {
	for _, rate := range rates {
		for throw := range 6 {
			r := grounded(t, rate)
			for i := range 10 {
				r.fix(brick(xyz(4, 0.2, 0.3), geom.Vec3{}).Shape, xyz(0, 1.9-0.2*float64(i), 0.3*float64(i)))
			}
			limbs, joints := r.doll(xyz(0, 2.5, 0))
			*of(limbs[0], r.Velocity) = xyz(1, 0, 2+float64(throw))
			check := func(apart, angle float64) {
				for _, joint := range joints {
					parted, swing, twist := r.strain(joint)
					if j := of(joint, r.Joint); parted > apart || swing > j.Swing+angle || twist > j.High+angle || twist < j.Low-angle {
						t.Fatalf("at %g Hz, a joint has parted %.3f m, swung %.2f and twisted %.2f", rate, parted, swing, twist)
					}
				}
			}
			r.run(8, func() { check(0.04, 0.4) })
			check(0.003, 0.05)
			r.expect(limbs[0].asleep(), "it is awake")
		}
	}
}
