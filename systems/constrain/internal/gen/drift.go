package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// drift writes driftPlain in AVX2, for two particles at a time.
func drift() {
	build.TEXT("driftAVX2", 0, "func(drifts, moved, before []byte)")
	at := func(name string) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64())}
	}
	pair, moved, before := avx.At[model.Drift](at("drifts").Base), at("moved"), at("before")
	left := build.Load(build.Param("drifts").Len(), build.GP64())
	build.Label("pair")
	build.DECQ(left)
	build.JS(operand.LabelRef("done"))
	now := avx.Lanes{Op: moved}.Loaded()
	step := now.Sub(avx.Lanes{Op: before}).Mul(pair.Get("Keep")).Add(pair.Get("Gain"))
	avx.Lanes{Op: before}.Set(now)
	avx.Lanes{Op: moved}.Set(now.Add(step))
	build.ADDQ(operand.U32(pair.Of.Size()), pair.At.Base)
	build.ADDQ(operand.U32(2*model.MoteSize), moved.Base)
	build.ADDQ(operand.U32(2*model.MoteSize), before.Base)
	build.JMP(operand.LabelRef("pair"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}
