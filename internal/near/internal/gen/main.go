// Gen writes the AVX2 kernel that measures from a place to every point of a small set.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/internal/near/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("measure", build.NOSPLIT, "func(fours []byte, s *byte)")
	four := avx.At[model.Four](build.Load(build.Param("fours").Base(), build.GP64()))
	left := build.Load(build.Param("fours").Len(), build.GP64())
	search := avx.At[model.Search](build.Load(build.Param("s"), build.GP64()))
	asked := func(name string) avx.Lanes { return avx.Lanes{Op: search.Field(name).At}.Unary(build.VBROADCASTSD) }
	from, except := avx.Vec{asked("X"), asked("Y"), asked("Z")}, asked("Except")
	least, best, number, one := avx.Words(math.Float64bits(math.Inf(1))), avx.Words(0), avx.Words(0), avx.Words(1)

	build.Label("four")
	var squares avx.Vec
	for axis, at := range four.Vec() {
		way := from[axis].With(build.VSUBPD, at)
		squares[axis] = way.With(build.VMULPD, way)
	}
	// The asker's own becomes NaN, which is never less.
	square := squares[0].With(build.VADDPD, squares[1]).With(build.VADDPD, squares[2]).Or(except.With(build.VPCMPEQQ, four.Get("Entity")))
	const less = 0x11
	nearer := build.YMM()
	build.VCMPPD(operand.U8(less), least.Op, square.Op, nearer)
	build.VBLENDVPD(nearer, number.Op, best.Op, best.Op)
	build.VMINPD(least.Op, square.Op, least.Op)
	number.Update(build.VPADDQ, one)
	build.ADDQ(operand.U32(four.Of.Size()), four.At.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("four"))

	search.Get("Least").Set(least)
	search.Get("Four").Set(best)
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
