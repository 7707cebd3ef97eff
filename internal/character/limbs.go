package character

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Limb is one rigid body of a ragdoll: a capsule along its own Y, jointed to an earlier one.
type Limb struct {
	Bone           int
	Parent         int       // a limb, or None for the first
	Offset         geom.Pose // of its centre, in the bone's frame
	Radius, Length float64   // the length leaves out the caps

	// The joint is where the bone begins. Its frames, whose X is the axis of
	// twist, are in the parent's axes and in its own. Angles are in radians.
	Socket, Ball     geom.Quat
	Swing, Low, High float64 // with no swing it is a hinge
}

// Limbs returns the ragdoll of a character that has legs.
func (c *Character) Limbs() []Limb { return c.limbs }

// skeleton builds limbs. Until it is finished, their offsets and frames are the figure's.
type skeleton struct {
	*anatomy
	limbs []Limb
}

var up, forward = geom.Vec3{Y: 1}, geom.Vec3{Z: 1}

// The ranges of the joints, in degrees, are a little inside a living person's.
const (
	waistSwing, waistTwist       = 30, 25
	neckSwing, neckTwist         = 40, 50
	hipSwing, hipTwist           = 55, 30
	ankleSwing, ankleTwist       = 30, 15
	shoulderSwing, shoulderTwist = 85, 60
	fullBend                     = 135
)

func (c *Character) buildLimbs(a *anatomy) {
	if len(c.legs) == 0 {
		return
	}
	s, hind := skeleton{anatomy: a}, c.legs[len(c.legs)-2:]
	top := c.head
	if len(c.legs) == MaxLegs {
		top = a.fork(c.legs[0].Hip, c.legs[1].Hip)
	}
	pelvis := a.fork(hind[0].Hip, hind[1].Hip)
	if top != None {
		pelvis = a.fork(pelvis, top)
	}
	if pelvis == None {
		return // its legs are not of one skeleton
	}
	var arms []Joints
	if len(c.legs) < MaxLegs && top != None {
		if arms = a.arms(pelvis, top, c.legs); len(arms) > 0 {
			top = a.fork(top, arms[0].Hip)
		}
	}
	blobs := []int{s.add(pelvis)}
	if top != None && top != pelvis {
		spine := a.chain(pelvis, top)
		way := a.at(top).Sub(a.at(pelvis)).Unit()
		blobs = append(blobs, s.ball(spine[(len(spine)-1)/2], way, way, waistSwing, waistTwist))
	}
	if c.head != None && !slices.ContainsFunc(s.limbs, func(l Limb) bool { return holds(a.Figure, c.head, l.Bone) }) {
		way := a.at(c.head).Sub(a.at(s.limbs[len(s.limbs)-1].Bone)).Unit()
		blobs = append(blobs, s.ball(c.head, way, way, neckSwing, neckTwist))
	}
	for _, leg := range c.legs {
		middle, shin := a.way(leg.Hip, leg.Knee), a.way(leg.Knee, leg.Ankle)
		if len(c.legs) < MaxLegs { // a thigh goes much further forward than back
			middle = middle.Add(geom.Vec3{X: math.Copysign(0.2, leg.restingAt.X), Z: 0.65}).Unit()
		}
		s.pair(leg.Joints, middle, a.rest[leg.Hip].Turn.Rotate(leg.bend), hipSwing, hipTwist, 0)
		blobs = append(blobs, s.ball(leg.Ankle, shin, shin, ankleSwing, ankleTwist))
	}
	for _, arm := range arms {
		const hand = 0.4 // of a forearm
		middle := geom.Vec3{X: math.Copysign(0.75, a.at(arm.Hip).X-a.at(pelvis).X), Y: -0.5, Z: 0.4}.Unit()
		s.pair(arm, middle, c.elbow(a, arm), shoulderSwing, shoulderTwist, hand)
	}
	c.owners = make([]uint8, len(a.Bones))
	for bone := range c.owners {
		c.owners[bone] = uint8(max(s.owner(bone), 0))
	}
	for _, limb := range blobs {
		s.fill(limb, c.size)
	}
	s.part()
	c.limbs = s.finish()
}

func (a *anatomy) way(from, to int) geom.Vec3 { return a.at(to).Sub(a.at(from)).Unit() }

// owner returns the limb that a bone is part of, or None.
func (s *skeleton) owner(bone int) int {
	for ; bone != None; bone = s.parent(bone) {
		if limb := slices.IndexFunc(s.limbs, func(l Limb) bool { return l.Bone == bone }); limb >= 0 {
			return limb
		}
	}
	return None
}

func (s *skeleton) add(bone int) int {
	parent := s.owner(s.parent(bone))
	if len(s.limbs) > 0 {
		parent = max(parent, 0)
	}
	s.limbs = append(s.limbs, Limb{Bone: bone, Parent: parent, Socket: geom.Quat{W: 1}, Ball: geom.Quat{W: 1}})
	return len(s.limbs) - 1
}

// ball adds a limb that points one way at rest, and swings in a cone about another.
func (s *skeleton) ball(bone int, way, middle geom.Vec3, swing, twist float64) int {
	limb := s.add(bone)
	l := &s.limbs[limb]
	l.Ball = geom.Between(geom.Vec3{X: 1}, way)
	l.Socket = geom.Between(way, middle).Mul(l.Ball)
	l.Swing, l.Low, l.High = swing*geom.Degree, -twist*geom.Degree, twist*geom.Degree
	return limb
}

// pair adds the two halves of an arm or leg. The lower goes on past its end by a share of its length.
func (s *skeleton) pair(j Joints, middle, hinge geom.Vec3, swing, twist, beyond float64) {
	upper, lower := s.way(j.Hip, j.Knee), s.way(j.Knee, j.Ankle)
	s.sleeve(s.ball(j.Hip, upper, middle, swing, twist), j.Knee, 0)
	limb := s.ball(j.Knee, hinge, hinge, 0, 0)
	bent := geom.Atan2(upper.Cross(lower).Dot(hinge), upper.Dot(lower))
	s.limbs[limb].Low, s.limbs[limb].High = min(-bent, 0), max(fullBend*geom.Degree-bent, 0)
	s.sleeve(limb, j.Ankle, beyond)
}

// arms finds, on each side, the longest chain from the spine that is no leg, and its two longest bones in a row.
func (a *anatomy) arms(pelvis, head int, legs []Leg) (arms []Joints) {
	for _, side := range [...]float64{1, -1} {
		best, longest := Joints{}, 0.1*legs[0].Length
		for wrist := range a.Bones {
			spine := a.fork(head, wrist)
			if !a.used[wrist] || spine == None || spine <= pelvis || spine == head {
				continue
			}
			chain := a.chain(spine, wrist)
			if len(chain) < 3 || side*(a.at(wrist).X-a.at(spine).X) < 0.05*legs[0].Length {
				continue
			}
			j := Joints{chain[len(chain)-3], chain[len(chain)-2], wrist}
			if length := min(a.at(j.Knee).Sub(a.at(j.Hip)).Len(), a.at(wrist).Sub(a.at(j.Knee)).Len()); length > longest {
				best, longest = j, length
			}
		}
		if best != (Joints{}) {
			arms = append(arms, best)
		}
	}
	return arms
}

// elbow returns the axis about which the clips bend an arm, or else the one that brings its hand forward.
func (c *Character) elbow(a *anatomy, arm Joints) geom.Vec3 {
	upper := a.way(arm.Hip, arm.Knee)
	sum := upper.Cross(forward).Scale(0.1)
	for _, m := range c.moves {
		pose := c.Figure.Posed(&c.Figure.Clips[m.Clip], m.Duration/3)
		shoulder, elbow := pose[arm.Hip], pose[arm.Knee].At
		bend := elbow.Sub(shoulder.At).Unit().Cross(pose[arm.Ankle].At.Sub(elbow).Unit())
		sum = sum.Add(a.rest[arm.Hip].Turn.Mul(shoulder.Turn.Inverse()).Rotate(bend))
	}
	if sum == (geom.Vec3{}) {
		return upper.Perp()
	}
	return sum.Unit()
}

// finish puts each joint's frames in the axes of its limbs, and each limb in the frame of its bone.
func (s *skeleton) finish() []Limb {
	limbs := slices.Clone(s.limbs)
	for i, l := range s.limbs {
		bone := s.rest[l.Bone].Pose
		limbs[i].Offset = geom.Pose{At: bone.Local(l.Offset.At), Turn: bone.Turn.Inverse().Mul(l.Offset.Turn)}
		limbs[i].Ball = l.Offset.Turn.Inverse().Mul(l.Ball)
		limbs[i].Socket = s.limbs[max(l.Parent, 0)].Offset.Turn.Inverse().Mul(l.Socket)
	}
	return limbs
}
