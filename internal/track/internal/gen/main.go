// Gen writes the AVX2 version of advancePlain.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("advanceAVX2", build.NOSPLIT, "func(values, past, slopes []int32, strays []uint32, halves, fars []byte) (strayed, moved bool)")
	rows, row := build.Load(build.Param("values").Len(), build.GP64()), build.GP64()
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	lanes := func(name string) avx.Lanes { return avx.Lanes{Op: operand.Mem{Base: base(name), Index: row, Scale: 4}} }
	values, past, slopes, strays := lanes("values"), lanes("past"), lanes("slopes"), lanes("strays")
	halves, fars := base("halves"), base("fars")
	strayed, moved, far := avx.Held(0), avx.Held(0), avx.Pattern(15).Loaded()
	build.XORQ(row, row)

	build.Label("eight")
	value := values.Loaded()
	slope := value.SubWhole(past)
	off := slope.SubWhole(slopes)
	stray := shifted(off, build.VPSLLD, 1).Xor(shifted(off, build.VPSRAD, 31))
	past.Set(value)
	slopes.Set(slope)
	strays.Set(stray)
	strayed.Update(build.VORPS, stray)
	moved.Update(build.VORPS, slope)
	half, mask := stray.With(build.VPMINUD, far), build.GP32()
	pack(half, operand.Mem{Base: halves})
	build.VMOVMSKPS(half.With(build.VPCMPEQD, far).Op, mask)
	build.MOVB(mask.As8(), operand.Mem{Base: fars})
	build.ADDQ(operand.U8(avx.Width/2), halves)
	build.INCQ(fars)
	build.ADDQ(operand.U8(avx.Width), row)
	build.CMPQ(row, rows)
	build.JLT(operand.LabelRef("eight"))

	reportAny(strayed, "strayed")
	reportAny(moved, "moved")
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func shifted(a avx.Lanes, instruction avx.Instruction, bits uint8) avx.Lanes {
	return a.With(instruction, avx.Lanes{Op: operand.U8(bits)})
}

// pack stores eight numbers under 16 in four bytes.
func pack(halves avx.Lanes, to operand.Mem) {
	const firstOfEachWord = 0x0800
	pairs := halves.Or(shifted(halves, build.VPSRLQ, 28)).With(build.VPSHUFB, avx.Pattern(firstOfEachWord))
	both := build.XMM()
	build.VEXTRACTI128(operand.U8(1), pairs.Op, both)
	build.VPUNPCKLWD(both, pairs.Op.(reg.VecVirtual).AsX(), both)
	build.VMOVD(both, to)
}

func reportAny(a avx.Lanes, result string) {
	set := build.GP8()
	build.VPTEST(a.Op, a.Op)
	build.SETNE(set)
	build.Store(set, build.Return(result))
}
