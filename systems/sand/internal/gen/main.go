// Gen writes the AVX2 version of pressPlain, step for step.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/sand/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("pressAVX2", build.NOSPLIT, "func(blocks []byte, depths []float32, s *byte)")
	block := avx.At[model.Block](build.Load(build.Param("blocks").Base(), build.GP64()))
	left := build.Load(build.Param("blocks").Len(), build.GP64())
	depths := operand.Mem{Base: build.Load(build.Param("depths").Base(), build.GP64())}
	stroke := avx.At[model.Stroke](build.Load(build.Param("s"), build.GP64()))

	build.Label("block")
	press(block, avx.Lanes{Op: depths}, stroke)
	build.ADDQ(operand.U32(block.Of.Size()), block.At.Base)
	build.ADDQ(operand.U32(4*model.Width), depths.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func press(block avx.Place, depths avx.Lanes, s avx.Place) {
	way, step := block.Field("At").Vec(), s.Field("Step").Vec()
	for axis, from := range s.Field("From").Vec() {
		way[axis] = way[axis].Sub(from)
	}
	along := way.Dot(step).Mul(s.Get("PerStep")).Greater(avx.Constant(0)).Lesser(avx.Constant(1))
	way.Update(build.VSUBPS, step, along)
	square := way.Dot(way).Mul(s.Get("PerReach"))
	cosine := avx.Constant(model.Cosine[0])
	for _, term := range model.Cosine[1:] {
		cosine = square.Mul(cosine).Add(avx.Constant(term))
	}
	facing := block.Field("Normal").Vec().Dot(s.Field("Normal").Vec()).Above(avx.Constant(model.FarSide))
	pressed := cosine.Mul(cosine).Mul(s.Get("Radius")).And(square.Below(avx.Constant(1))).And(facing)
	depth := pressed.Greater(depths.Mul(s.Get("Decay")))
	depths.Set(depth.And(depth.Above(avx.Constant(model.Flat))))
}
