package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// sift marks the candidates in each lane's sight, and deals them out in their
// order. A lane that has run out gets the body just after the sieve.
func sift() {
	k := begin[model.Body]("siftAVX2", ", out *byte) int")
	candidates := build.GP64()
	build.MOVQ(k.other.base, candidates)
	marks := k.mark()

	out := record{reflect.TypeFor[model.Neighbours](), build.Load(build.Param("out"), build.GP64())}
	rounds, left := build.GP64(), build.GP64()
	build.XORQ(rounds, rounds)
	build.VPTEST(marks.Op, marks.Op)
	build.JEQ(operand.LabelRef("dealt"))
	build.Label("deal")
	build.XORQ(left, left)
	var picks [model.Width]operand.Mem
	for lane := range picks {
		word, place, rest := k.lanes.address("Unsifted").Offset(8*lane), build.GP64(), build.GP64()
		build.TZCNTQ(word, place) // of 0 is 64
		build.BLSRQ(word, rest)
		build.MOVQ(rest, word)
		build.ORQ(rest, left)
		build.SHLQ(operand.U8(2), place) // a body is 4 × 8 bytes
		picks[lane] = operand.Mem{Base: candidates, Index: place, Scale: 8}
	}
	transpose(picks, 0, out.address("X"))
	transpose(picks, 16, out.address("VX"))
	build.ADDQ(operand.U32(out.of.Size()), out.base)
	build.INCQ(rounds)
	build.TESTQ(left, left)
	build.JNE(operand.LabelRef("deal"))
	build.Label("dealt")
	build.Store(rounds, build.ReturnIndex(0))
	k.end()
}

// mark fills Lanes.Unsifted, and returns a vector that is zero if all of that is.
func (k kernel) mark() vector {
	zero, bit := held(0), build.YMM()
	build.VPCMPEQD(zero.Op, zero.Op, bit)
	build.VPSRLQ(operand.U8(63), bit, bit)
	marks := [2]vector{held(0), held(0)} // of lanes 0, 1, 4, 5, and of 2, 3, 6, 7
	k.forOthers(func() {
		_, _, squared, radii := k.meet()
		reach := radii.add(k.lanes.get("Sight"))
		near := squared.below(reach.mul(reach)).and(squared.above(zero))
		marks[0].update(build.VORPS, near.with(build.VUNPCKLPS, near).and(vector{bit}))
		marks[1].update(build.VORPS, near.with(build.VUNPCKHPS, near).and(vector{bit}))
		build.VPADDQ(bit, bit, bit)
	})
	words := k.lanes.address("Unsifted")
	for i, m := range marks {
		build.VMOVUPS(m.Op.(reg.VecVirtual).AsX(), words.Offset(16*i))
		build.VEXTRACTF128(operand.U8(1), m.Op, words.Offset(32+16*i))
	}
	return marks[0].with(build.VORPS, marks[1])
}

// transpose stores four fields of eight bodies, from an offset in each, as four vectors.
func transpose(bodies [model.Width]operand.Mem, offset int, to operand.Mem) {
	var rows [4]vector
	for i := range rows {
		row := build.YMM()
		build.VMOVUPS(bodies[i].Offset(offset), row.AsX())
		build.VINSERTF128(operand.U8(1), bodies[i+4].Offset(offset), row, row)
		rows[i] = vector{row}
	}
	for i, unpack := range []func(...operand.Op){build.VUNPCKLPS, build.VUNPCKHPS} {
		a, b := rows[0].with(unpack, rows[1]), rows[2].with(unpack, rows[3])
		a.with(build.VUNPCKLPD, b).store(vector{to.Offset(64 * i)})
		a.with(build.VUNPCKHPD, b).store(vector{to.Offset(64*i + 32)})
	}
}
