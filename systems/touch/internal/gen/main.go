// Gen writes the AVX2 version of the kernel in sift.go, step for step.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("siftAVX2", build.NOSPLIT, "func(blocks []byte, query *byte) uint64")
	at := build.Load(build.Param("blocks").Base(), build.GP64())
	left := build.Load(build.Param("blocks").Len(), build.GP64())
	block, query := avx.At[model.Block](at), avx.At[model.Query](build.Load(build.Param("query"), build.GP64()))
	hits, some, size := build.GP64(), build.GP64(), operand.U32(block.Of.Size())
	build.XORQ(hits, hits)
	build.IMUL3Q(size, left, some)
	build.ADDQ(some, at)

	build.Label("block")
	build.DECQ(left)
	build.JS(operand.LabelRef("done"))
	build.SUBQ(size, at)
	build.VMOVMSKPS(meets(block, query).Op, some.As32())
	build.SHLQ(operand.U8(model.Width), hits)
	build.ORQ(some, hits)
	build.JMP(operand.LabelRef("block"))

	build.Label("done")
	build.Store(hits, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func meets(block, query avx.Place) avx.Lanes {
	ball := query.Field("Ball")
	apart := func(field string) avx.Vec {
		a, b := ball.Field(field).Vec(), block.Field(field).Vec()
		return avx.Vec{a[0].Sub(b[0]), a[1].Sub(b[1]), a[2].Sub(b[2])}
	}
	off, gain := apart("From"), apart("Pace")
	time := off.Dot(gain).Div(avx.Constant(-model.Tiny).Sub(gain.Dot(gain))).Greater(query.Get("Now")).Lesser(query.Get("End"))
	off.Update(build.VADDPS, gain, time)
	rest, reach := apart("Rest"), ball.Get("Radius").Add(block.Get("Radius"))
	return off.Dot(off).Below(reach.Mul(reach.Abs()).Lesser(rest.Dot(rest).Mul(query.Get("Nearer"))))
}
