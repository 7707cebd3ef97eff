package character

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Joints is the bones that begin at a leg's three joints. Others may lie between them.
type Joints struct{ Hip, Knee, Ankle int }

// Check returns an error unless each is below the last, and apart from it.
func (j Joints) Check(f *figure.Figure) error {
	if min(j.Hip, j.Knee, j.Ankle) < 0 || max(j.Hip, j.Knee, j.Ankle) >= len(f.Bones) {
		return fmt.Errorf("a leg has the bones %v, of %d", j, len(f.Bones))
	}
	rest := f.Posed(nil, 0)
	for _, pair := range [...][2]int{{j.Hip, j.Knee}, {j.Knee, j.Ankle}} {
		upper, lower := f.Bones[pair[0]].Name, f.Bones[pair[1]].Name
		if !holds(f, pair[0], pair[1]) {
			return fmt.Errorf("%q does not hang from %q; a leg is [thigh, shin, foot]", lower, upper)
		}
		if rest[pair[0]].At == rest[pair[1]].At {
			return fmt.Errorf("%q and %q begin at one point; a leg is [thigh, shin, foot]", upper, lower)
		}
	}
	return nil
}

// Leg is a leg as it is at rest.
type Leg struct {
	Joints
	Length    float64 // from the hip to the ground
	Reach     float64 // from the hip to the ankle, at most
	Heel, Toe float64 // how far the foot reaches behind the sole, and in front

	sole      geom.Vec3 // from the ankle
	ball      float64   // how far in front of the sole the foot rolls off the ground
	unturn    geom.Quat // undoes the foot's rest
	bend      geom.Vec3 // the axis of the knee, in the thigh's frame
	restingAt geom.Vec3 // the sole
}

// footShare is how much of a figure's height is near enough to the ground to be a sole.
const footShare = 0.04

// legs measures those given, or finds them if there are none.
func (a *anatomy) legs(given []Joints) (legs []Leg) {
	if len(given) == 0 {
		given = a.findLegs()
	}
	for _, joints := range given {
		legs = append(legs, a.leg(joints))
	}
	slices.SortStableFunc(legs, func(l, m Leg) int { return cmp.Compare(m.restingAt.Z, l.restingAt.Z) })
	for i := 0; i < len(legs); i += 2 {
		if legs[i].restingAt.X < legs[i+1].restingAt.X {
			legs[i], legs[i+1] = legs[i+1], legs[i]
		}
	}
	return legs
}

// findLegs follows each bone that touches the ground up to where it meets one from the other side.
func (a *anatomy) findLegs() (legs []Joints) {
	var sides [2][]int
	margin := float64(footShare * a.box.Size().Y)
	for bone, flesh := range a.flesh {
		aside := a.at(bone).X - a.at(a.chain(None, bone)[0]).X
		if geom.Bound(flesh...).Min.Y > a.box.Min.Y+margin || math.Abs(aside) < margin/4 {
			continue
		}
		side := 0
		if aside < 0 {
			side = 1
		}
		sides[side] = append(sides[side], bone)
	}
	var tops []int
	for side, bones := range sides {
		for _, bone := range slices.Backward(bones) {
			trunk := None
			for _, other := range sides[1-side] {
				trunk = max(trunk, a.fork(bone, other))
			}
			if chain := a.chain(trunk, bone); len(chain) > 0 && !slices.Contains(tops, chain[0]) {
				if joints, ok := a.jointsOf(chain); ok {
					tops, legs = append(tops, chain[0]), append(legs, joints)
				}
			}
		}
	}
	if len(legs) != 2 && len(legs) != MaxLegs {
		return nil
	}
	return legs
}

// jointsOf picks a leg's joints from a chain that runs from the trunk to the ground.
func (a *anatomy) jointsOf(chain []int) (Joints, bool) {
	height := func(bone int) float64 { return a.at(bone).Y - a.box.Min.Y }
	// A pelvis or a shoulder blade begins at the spine, or runs sideways from it.
	for len(chain) > 3 {
		parent, along := a.parent(chain[0]), a.at(chain[1]).Sub(a.at(chain[0]))
		if along.Unit().Y < -0.5 && (parent == None || math.Abs(a.at(chain[0]).X-a.at(parent).X) > along.Len()/50) {
			break
		}
		chain = chain[1:]
	}
	if len(chain) < 3 {
		return Joints{}, false
	}
	ankle := 2
	for ankle < len(chain)-1 && height(chain[ankle]) > 0.3*height(chain[0]) {
		ankle++
	}
	middle := float64((height(chain[0]) + height(chain[ankle])) / 2)
	knee := slices.MinFunc(chain[1:ankle], func(b, c int) int {
		return cmp.Compare(math.Abs(height(b)-middle), math.Abs(height(c)-middle))
	})
	return Joints{chain[0], knee, chain[ankle]}, height(chain[0]) > height(knee) && height(knee) > height(chain[ankle])
}

func (a *anatomy) leg(j Joints) Leg {
	hip, knee, ankle := a.at(j.Hip), a.at(j.Knee), a.at(j.Ankle)
	flesh := append(a.fleshBelow(j.Ankle), ankle)
	floor := geom.Bound(flesh...).Min.Y
	print := geom.Bound(slices.DeleteFunc(flesh, func(p geom.Vec3) bool { return p.Y > floor+float64(footShare*a.box.Size().Y) })...)
	sole := geom.Vec3{X: ankle.X, Y: floor, Z: geom.Clamp(ankle.Z, print.Min.Z, print.Max.Z)}
	l := Leg{
		Joints: j, Heel: sole.Z - print.Min.Z, Toe: print.Max.Z - sole.Z,
		sole: sole.Sub(ankle), unturn: a.rest[j.Ankle].Turn.Inverse(), restingAt: sole,
	}
	l.Reach = knee.Sub(hip).Len() + ankle.Sub(knee).Len()
	l.Length, l.ball = max(hip.Y-floor, l.Reach), float64(0.65*l.Toe)
	// A knee that is straight at rest bends backward.
	bend := knee.Sub(hip).Unit().Cross(ankle.Sub(knee).Unit())
	if math.Abs(bend.X) < 0.15 {
		bend = geom.Vec3{X: 1}
	}
	l.bend = a.rest[j.Hip].Turn.Inverse().Rotate(bend.Unit())
	return l
}

// turn returns how a placed foot is turned from its rest.
func (l *Leg) turn(pose []figure.Transform) geom.Quat { return pose[l.Ankle].Turn.Mul(l.unturn) }

// Sole returns the point of the sole that is under the ankle, in a placed pose.
func (l *Leg) Sole(pose []figure.Transform) geom.Vec3 {
	return pose[l.Ankle].At.Add(l.turn(pose).Rotate(l.sole))
}

// level returns the part of a rotation that is about Y.
func level(q geom.Quat) geom.Quat {
	if math.Abs(q.Y)+math.Abs(q.W) < 1e-9 {
		return geom.Quat{W: 1}
	}
	return geom.Quat{Y: q.Y, W: q.W}.Unit()
}
