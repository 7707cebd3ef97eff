// Gen writes the AVX2 version of supportPlain, for four points or more.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	pointSize = 24
	number    = 127 // the bits of a distance that hold its point's number
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("supportAVX2", build.NOSPLIT, "func(points *byte, count int, x, y, z float64) int")
	points, last := build.Load(build.Param("points"), build.GP64()), build.Load(build.Param("count"), build.GP64())
	direction := [3]reg.VecVirtual{broadcast("x"), broadcast("y"), broadcast("z")}
	lanes, mask := constant("lanes", 0, 1, 2, 3), constant("mask", ^uint64(number), ^uint64(number), ^uint64(number), ^uint64(number))

	// rank returns the marked distances of the four points from one on.
	rank := func(first reg.Register) reg.VecVirtual {
		triple, numbers := build.GP64(), build.YMM()
		build.LEAQ(operand.Mem{Base: first, Index: first, Scale: 2}, triple)
		axes := load(operand.Mem{Base: points, Index: triple, Scale: pointSize / 3})
		for i, axis := range axes {
			build.VMULPD(direction[i], axis, axis)
		}
		build.VADDPD(axes[1], axes[0], axes[0])
		build.VADDPD(axes[2], axes[0], axes[0])
		low := build.XMM()
		build.VMOVQ(first, low)
		build.VPBROADCASTQ(low, numbers)
		build.VPADDQ(lanes, numbers, numbers)
		build.VANDPD(mask, axes[0], axes[0])
		build.VORPD(numbers, axes[0], axes[0])
		return axes[0]
	}

	// The last four go first. The loop may see some of them again, which does no harm.
	first := build.GP64()
	build.SUBQ(operand.U8(4), last)
	most := rank(last)
	build.XORQ(first, first)
	build.Label("four")
	build.VMAXPD(rank(first), most, most)
	build.ADDQ(operand.U8(4), first)
	build.CMPQ(first, last)
	build.JLT(operand.LabelRef("four"))

	other, best := build.XMM(), build.GP64()
	build.VEXTRACTF128(operand.U8(1), most, other)
	build.VMAXPD(other, most.AsX(), most.AsX())
	build.VUNPCKHPD(most.AsX(), most.AsX(), other)
	build.VMAXPD(other, most.AsX(), other)
	build.VMOVQ(other, best)
	build.ANDQ(operand.U8(number), best)
	build.Store(best, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func broadcast(parameter string) reg.VecVirtual {
	from, err := build.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	out := build.YMM()
	build.VBROADCASTSD(from.Addr, out)
	return out
}

func constant(name string, values ...uint64) operand.Mem {
	at := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, value := range values {
		build.DATA(8*i, operand.U64(value))
	}
	return at
}

// load returns the X, Y and Z of four points.
func load(at operand.Mem) [3]reg.VecVirtual {
	// Each half of a register takes two points: x y, z x, y z.
	var thirds [3]reg.VecVirtual
	for i := range thirds {
		thirds[i] = build.YMM()
		build.VBROADCASTF128(at.Offset(16*i), thirds[i])
		build.VINSERTF128(operand.U8(1), at.Offset(16*i+2*pointSize), thirds[i], thirds[i])
	}
	x, y, z := build.YMM(), build.YMM(), build.YMM()
	build.VBLENDPD(operand.U8(0b1010), thirds[1], thirds[0], x)
	build.VSHUFPD(operand.U8(0b0101), thirds[2], thirds[0], y)
	build.VBLENDPD(operand.U8(0b1010), thirds[2], thirds[1], z)
	return [3]reg.VecVirtual{x, y, z}
}
