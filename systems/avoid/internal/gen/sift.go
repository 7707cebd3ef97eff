package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// sift marks the candidates in each lane's sight, and deals them out in their
// order. A lane that has run out gets the candidate just after the sieve.
func sift() {
	k := own("siftAVX2", ", candidates []byte, bodies, out *byte) (rounds int")
	candidates := build.Load(build.Param("candidates").Base(), build.GP64())
	marks := k.mark(candidates)

	out := avx.At[model.Neighbours](build.Load(build.Param("out"), build.GP64()))
	rounds, left := build.GP64(), build.GP64()
	build.XORQ(rounds, rounds)
	build.VPTEST(marks.Op, marks.Op)
	build.JEQ(operand.LabelRef("dealt"))
	build.Label("deal")
	build.XORQ(left, left)
	var picks [model.Width]operand.Mem
	for lane := range picks {
		word, pick, rest := k.lanes.Field("Unsifted").Item(lane).At, build.GP64(), build.GP64()
		build.MOVQ(word, rest)
		build.TZCNTQ(rest, pick) // of 0 is 64
		build.BLSRQ(rest, rest)
		build.MOVQ(rest, word)
		build.ORQ(rest, left)
		build.MOVQ(operand.Mem{Base: candidates, Index: pick, Scale: 8}, pick)
		picks[lane] = operand.Mem{Base: pick}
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
// It overwrites each candidate, a radix.Item, with the address of its body.
func (k kernel) mark(candidates reg.Register) avx.Lanes {
	bodies, count := build.Load(build.Param("bodies"), build.GP64()), build.Load(build.Param("candidates").Len(), build.GP64())
	other, at, end := avx.At[model.Body](build.GP64()), build.GP64(), build.GP64()
	locate := func(candidate operand.Mem) {
		build.MOVQ(candidate, other.At.Base)
		build.ANDQ(operand.U32(1<<radix.IndexBits-1), other.At.Base)
		build.SHLQ(operand.U8(5), other.At.Base) // a body is 32 bytes
		build.ADDQ(bodies, other.At.Base)
		build.MOVQ(other.At.Base, candidate)
	}
	l, zero := k.lanes, avx.Held(0)
	x, z, radius, sight := l.Get("X").Loaded(), l.Get("Z").Loaded(), l.Get("Radius").Loaded(), l.Get("Sight").Loaded()
	build.XORQ(at, at)
	var halves [2]avx.Lanes // a word's low and high 32 bits
	for half, name := range []string{"low", "high"} {
		bit := avx.Pattern(1).Loaded()
		halves[half] = avx.Held(0)
		build.MOVQ(operand.U32(32*(half+1)), end)
		build.CMPQ(count, end)
		build.CMOVQLT(count, end)
		build.JMP(operand.LabelRef(name + "Test"))
		build.Label(name)
		locate(operand.Mem{Base: candidates, Index: at, Scale: 8})
		squared := squaredOffset(other.Get("X").SubWhole(x), other.Get("Z").SubWhole(z))
		reach := other.Get("Radius").Add(radius).Add(sight)
		halves[half].Update(build.VORPS, squared.Below(reach.Mul(reach)).And(squared.Above(zero).And(bit)))
		bit.Update(build.VPADDD, bit)
		build.INCQ(at)
		build.Label(name + "Test")
		build.CMPQ(at, end)
		build.JLT(operand.LabelRef(name))
	}
	locate(operand.Mem{Base: candidates, Disp: 8 * model.Sieve})

	words := l.Field("Unsifted").At
	for i, unpack := range []avx.Instruction{build.VUNPCKLPS, build.VUNPCKHPS} { // lanes 0, 1, 4, 5, and then 2, 3, 6, 7
		m := halves[0].With(unpack, halves[1])
		build.VMOVUPS(m.Op.(reg.VecVirtual).AsX(), words.Offset(16*i))
		build.VEXTRACTF128(operand.U8(1), m.Op, words.Offset(32+16*i))
	}
	return halves[0].Or(halves[1])
}

// fetch asks the cache for the elements that eight items index.
func fetch() {
	build.TEXT("fetch", build.NOSPLIT, "func(items *byte, first *byte, size uintptr)")
	load := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	items, first, size := load("items"), load("first"), load("size")
	for i := range model.Width {
		offset := build.GP64()
		build.MOVQ(operand.Mem{Base: items, Disp: 8 * i}, offset)
		build.ANDQ(operand.U32(1<<radix.IndexBits-1), offset)
		build.IMULQ(size, offset)
		build.PREFETCHT0(operand.Mem{Base: first, Index: offset, Scale: 1})
	}
	build.RET()
}

// squaredOffset returns the square of an offset in fixed point. Unit is a power of two, so it may be applied last.
func squaredOffset(x, z avx.Lanes) avx.Lanes {
	x, z = x.Float(), z.Float()
	return dot(x, z, x, z).Mul(avx.Constant(model.Unit * model.Unit))
}

// transpose stores four fields of eight bodies, from an offset in each, as four vectors.
func transpose(bodies [model.Width]operand.Mem, offset int, to operand.Mem) {
	for i, field := range avx.Gather(func(lane int) operand.Mem { return bodies[lane].Offset(offset) }) {
		avx.Lanes{Op: to.Offset(32 * i)}.Set(field)
	}
}
