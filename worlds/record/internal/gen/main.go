// Gen writes the AVX2 versions of the loops of motion.readFrom. They take eight rows at a time.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	places()
	turns()
	strides()
	build.Generate()
}

func places() {
	build.TEXT("placesAVX2", build.NOSPLIT, "func(rows []byte, x, y, z *int32, steps float64)")
	steps, rounder := given("steps"), avx.Words(math.Float64bits(3<<51))
	loop(24, []string{"x", "y", "z"}, func(rows eight) (out []avx.Lanes) {
		x, y := rows.pair(0)
		_, z := rows.pair(8)
		for _, axis := range []number{x, y, z} {
			out = append(out, axis.rounded(number{steps, steps}, rounder))
		}
		return out
	})
}

func turns() {
	build.TEXT("turnsAVX2", build.NOSPLIT, "func(rows []byte, x, y, z *int32, steps float64)")
	steps, rounder, sign, one := given("steps"), avx.Words(math.Float64bits(3<<51)), avx.Words(1<<63), avx.Words(math.Float64bits(1))
	loop(32, []string{"x", "y", "z"}, func(rows eight) (out []avx.Lanes) {
		z, scale := rows.pair(16)
		for i, w := range scale {
			scale[i] = steps.With(build.VDIVPD, w.With(build.VADDPD, w.And(sign).Or(one)))
		}
		x, y := rows.pair(0)
		for _, axis := range []number{x, y, z} {
			out = append(out, axis.rounded(scale, rounder))
		}
		return out
	})
}

func strides() {
	build.TEXT("stridesAVX2", build.NOSPLIT, "func(rows []byte, pace, strides *int32, steps float32, shift uint64)")
	steps, shift := avx.Lanes{Op: build.Load(build.Param("steps"), build.XMM())}.Unary(build.VBROADCASTSS), given("shift")
	loop(16, []string{"pace", "strides"}, func(rows eight) []avx.Lanes {
		count, pace := rows.pair(0)
		for i := range count {
			count[i] = count[i].With(build.VPSRLVQ, shift)
		}
		return []avx.Lanes{pace.low().Sqrt().Mul(steps).Unary(build.VCVTPS2DQ), count.low()}
	})
}

// loop stores what a body makes of each eight rows of a size.
func loop(size int, results []string, body func(eight) []avx.Lanes) {
	rows := eight{operand.Mem{Base: build.Load(build.Param("rows").Base(), build.GP64())}, size}
	n, row := build.Load(build.Param("rows").Len(), build.GP64()), build.GP64()
	var out []avx.Lanes
	for _, name := range results {
		out = append(out, avx.Lanes{Op: operand.Mem{Base: build.Load(build.Param(name), build.GP64()), Index: row, Scale: 4}})
	}
	build.XORQ(row, row)
	build.Label("eight")
	for i, result := range body(rows) {
		out[i].Set(result)
	}
	build.ADDQ(operand.U32(avx.Width*size), rows.first.Base)
	build.ADDQ(operand.U8(avx.Width), row)
	build.CMPQ(row, n)
	build.JLT(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
}

type eight struct {
	first operand.Mem
	size  int
}

// number is 64 bits of each of eight rows: of 0, 1, 4 and 5, and of 2, 3, 6 and 7.
type number [2]avx.Lanes

// pair returns the two numbers at an offset in each row.
func (e eight) pair(offset int) (first, second number) {
	both := func(row int) avx.Lanes {
		out := build.YMM()
		build.VBROADCASTF128(e.first.Offset(row*e.size+offset), out)
		build.VINSERTF128(operand.U8(1), e.first.Offset((row+4)*e.size+offset), out, out)
		return avx.Lanes{Op: out}
	}
	for i := range first {
		a, b := both(2*i), both(2*i+1)
		first[i], second[i] = a.With(build.VUNPCKLPD, b), a.With(build.VUNPCKHPD, b)
	}
	return first, second
}

// low returns the low 32 bits of each, in the order of the rows.
func (n number) low() avx.Lanes {
	out := build.YMM()
	build.VSHUFPS(operand.U8(0x88), n[1].Op, n[0].Op, out)
	return avx.Lanes{Op: out}
}

// rounded is track.Round of a product.
func (n number) rounded(times number, rounder avx.Lanes) avx.Lanes {
	for i := range n {
		n[i] = n[i].With(build.VMULPD, times[i]).With(build.VADDPD, rounder)
	}
	return n.low()
}

func given(parameter string) avx.Lanes {
	at, err := build.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return avx.Lanes{Op: at.Addr}.Unary(build.VBROADCASTSD)
}
