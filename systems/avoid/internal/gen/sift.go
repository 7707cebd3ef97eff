package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// sift marks the candidates in each lane's sight, and deals them out in their
// order. A lane that has run out gets the body just after the sieve.
func sift() {
	k := begin[model.Body]("siftAVX2", ", out *byte) int")
	candidates := build.GP64()
	build.MOVQ(k.other.At.Base, candidates)
	marks := k.mark()

	out := avx.At[model.Neighbours](build.Load(build.Param("out"), build.GP64()))
	rounds, left := build.GP64(), build.GP64()
	build.XORQ(rounds, rounds)
	build.VPTEST(marks.Op, marks.Op)
	build.JEQ(operand.LabelRef("dealt"))
	build.Label("deal")
	build.XORQ(left, left)
	var picks [model.Width]operand.Mem
	for lane := range picks {
		word, place, rest := k.lanes.Field("Unsifted").At.Offset(8*lane), build.GP64(), build.GP64()
		build.TZCNTQ(word, place) // of 0 is 64
		build.BLSRQ(word, rest)
		build.MOVQ(rest, word)
		build.ORQ(rest, left)
		build.SHLQ(operand.U8(2), place) // a body is 4 × 8 bytes
		picks[lane] = operand.Mem{Base: candidates, Index: place, Scale: 8}
	}
	transpose(picks, 0, out.Field("X").At)
	transpose(picks, 16, out.Field("VX").At)
	build.ADDQ(operand.U32(out.Of.Size()), out.At.Base)
	build.INCQ(rounds)
	build.TESTQ(left, left)
	build.JNE(operand.LabelRef("deal"))
	build.Label("dealt")
	build.Store(rounds, build.ReturnIndex(0))
	k.end()
}

// mark fills Lanes.Unsifted, and returns a vector that is zero if all of that is.
func (k kernel) mark() avx.Lanes {
	zero, bit := avx.Held(0), build.YMM()
	build.VPCMPEQD(zero.Op, zero.Op, bit)
	build.VPSRLQ(operand.U8(63), bit, bit)
	marks := [2]avx.Lanes{avx.Held(0), avx.Held(0)} // of lanes 0, 1, 4, 5, and of 2, 3, 6, 7
	k.forOthers(func() {
		_, _, squared, radii := k.meet()
		reach := radii.Add(k.lanes.Get("Sight"))
		near := squared.Below(reach.Mul(reach)).And(squared.Above(zero))
		marks[0].Update(build.VORPS, near.With(build.VUNPCKLPS, near).And(avx.Lanes{Op: bit}))
		marks[1].Update(build.VORPS, near.With(build.VUNPCKHPS, near).And(avx.Lanes{Op: bit}))
		build.VPADDQ(bit, bit, bit)
	})
	words := k.lanes.Field("Unsifted").At
	for i, m := range marks {
		build.VMOVUPS(m.Op.(reg.VecVirtual).AsX(), words.Offset(16*i))
		build.VEXTRACTF128(operand.U8(1), m.Op, words.Offset(32+16*i))
	}
	return marks[0].With(build.VORPS, marks[1])
}

// transpose stores four fields of eight bodies, from an offset in each, as four vectors.
func transpose(bodies [model.Width]operand.Mem, offset int, to operand.Mem) {
	for i, field := range avx.Gather(func(lane int) operand.Mem { return bodies[lane].Offset(offset) }) {
		avx.Lanes{Op: to.Offset(32 * i)}.Set(field)
	}
}
