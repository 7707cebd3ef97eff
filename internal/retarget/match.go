package retarget

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// A matching says which bone of a source leads each of a target.
type matching struct {
	source, target *body
	leaders        []int32     // by the target's bone; -1 for none
	offsets        []geom.Quat // from the leader's turn in the world to the bone's
	toTarget       geom.Quat   // from the source's axes at rest
	soles          []spot      // the target's
}

func match(source, target *body) *matching {
	m := &matching{
		source: source, target: target, soles: target.soles(), toTarget: target.upright().Inverse().Mul(source.upright()),
		leaders: slices.Repeat([]int32{-1}, len(target.Bones)), offsets: make([]geom.Quat, len(target.Bones)),
	}
	straight := geom.Quat{W: 1}
	m.chain(source.between(source.hips, source.chest), target.between(target.hips, target.chest))
	m.pair(source.chest, target.chest, straight)
	m.pair(source.hips, target.hips, straight)
	if source.head >= 0 && target.head >= 0 {
		m.chain(source.between(source.chest, source.head), target.between(target.chest, target.head))
		m.pair(source.head, target.head, straight)
	}
	for side := range 2 {
		m.chain(source.between(source.chest, source.arms[side][0]), target.between(target.chest, target.arms[side][0]))
		m.limb(source.arms[side], target.arms[side])
		sole := m.limb(source.legs[side], target.legs[side])
		if toes, own := source.toes[side], target.toes[side]; toes >= 0 && own >= 0 {
			m.pair(toes, own, sole)
		}
	}
	return m
}

// pair has one bone follow another. The bend brings it from its rest to the other's.
func (m *matching) pair(from, onto int32, bend geom.Quat) {
	m.leaders[onto] = from
	m.offsets[onto] = m.toTarget.Mul(m.source.rest[from].Turn).Inverse().Mul(bend).Mul(m.target.rest[onto].Turn)
}

// chain pairs two runs of bones, such as spines, however many each has.
func (m *matching) chain(from, onto []int32) {
	for i := 0; len(from) > 0 && i < len(onto); i++ {
		m.pair(from[(2*i+1)*len(from)/(2*len(onto))], onto[i], geom.Quat{W: 1})
	}
}

// limb pairs two limbs, and returns the bend of the hand or foot. That is the whole
// limb's, so that knees which rest a little bent do not tip the soles.
func (m *matching) limb(from, onto limb) (whole geom.Quat) {
	way := func(i, j int) geom.Vec3 { return m.toTarget.Rotate(m.source.span(from[i], from[j])).Unit() }
	whole = geom.Between(m.target.span(onto[0], onto[2]).Unit(), way(0, 2))
	for i := range 2 {
		own := whole.Rotate(m.target.span(onto[i], onto[i+1]).Unit())
		m.pair(from[i], onto[i], geom.Between(own, way(i, i+1)).Mul(whole))
	}
	m.pair(from[2], onto[2], whole)
	return whole
}
