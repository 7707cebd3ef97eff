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
	drifts, moved, before := at("drifts"), at("moved"), at("before")
	left := build.Load(build.Param("drifts").Len(), build.GP64())
	build.Label("pair")
	build.SUBQ(operand.U8(2), left)
	build.JS(operand.LabelRef("done"))
	const fourthOfEach, fourths = operand.U8(0xff), operand.U8(0x88)
	now, keep, next := avx.Lanes{Op: moved}.Loaded(), build.YMM(), build.YMM()
	build.VPERMILPS(fourthOfEach, drifts, keep)
	step := now.Sub(avx.Lanes{Op: before}).Mul(avx.Lanes{Op: keep}).Add(avx.Lanes{Op: drifts})
	build.VBLENDPS(fourths, now.Op, now.Add(step).Op, next) // which leaves PerMass alone
	avx.Lanes{Op: before}.Set(now)
	avx.Lanes{Op: moved}.Set(avx.Lanes{Op: next})
	for _, list := range []operand.Mem{drifts, moved, before} {
		build.ADDQ(operand.U32(2*model.MoteSize), list.Base) // a Drift is as large
	}
	build.JMP(operand.LabelRef("pair"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}
