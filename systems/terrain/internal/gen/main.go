// Gen writes the AVX2 version of turner.facePlain, step for step.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/internal/state"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("faceAVX2", build.NOSPLIT, "func(orientations []byte, intents, velocities, agents *byte, rate, tangent float64) (done int)")
	orientations := avx.At[geom.Quat](build.Load(build.Param("orientations").Base(), build.GP64()))
	intents, velocities, agents := param[state.Intent]("intents"), param[geom.Vec3]("velocities"), param[components.Agent]("agents")
	last, done := build.Load(build.Param("orientations").Len(), build.GP64()), build.GP64()
	rate, tangent := spread("rate"), spread("tangent")
	build.XORQ(done, done)
	build.SUBQ(operand.U8(4), last)

	build.Label("four")
	build.CMPQ(done, last)
	build.JGT(operand.LabelRef("end"))
	other := avx.Row(agents).Get("MaxTurnRate").Differs(rate)
	build.VTESTPD(other.Op, other.Op)
	build.JNE(operand.LabelRef("end"))
	turn(avx.Row(orientations), facing(avx.Row(intents), avx.Row(velocities), avx.Row(agents)), tangent)
	for _, column := range []avx.Place{orientations, intents, velocities, agents} {
		build.ADDQ(operand.U32(4*column.Of.Size()), column.At.Base)
	}
	build.ADDQ(operand.U8(4), done)
	build.JMP(operand.LabelRef("four"))

	build.Label("end")
	build.Store(done, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func param[T any](name string) avx.Place {
	return avx.At[T](build.Load(build.Param(name), build.GP64()))
}

func spread(name string) avx.Doubles {
	return avx.Doubles(avx.Lanes{Op: build.Load(build.Param(name), build.XMM())}.Unary(build.VBROADCASTSD))
}

func facing(intents, velocities, agents avx.Four) avx.Flat {
	slow := agents.Get("PreferredSpeed").Mul(avx.Double(state.Stalled)).Add(intents.Field("Course").Widen("Shoved"))
	velocity, given := velocities.Flat(), intents.Field("Facing").Flat()
	return given.Where(given.Some(), velocity.Where(velocity.Dot(velocity).Above(slow.Mul(slow)), intents.Field("Preferred").Flat()))
}

func turn(orientations avx.Four, way avx.Flat, tangent avx.Doubles) {
	length, half := way.Len(), avx.Flat{X: orientations.Get("Y"), Z: orientations.Get("W")}
	forward := avx.Flat{X: half.X.Mul(half.Z).Mul(avx.Double(2)), Z: half.Z.Mul(half.Z).Sub(half.X.Mul(half.X))}
	sine, cosine := way.Cross(forward), way.Dot(forward).Add(length)
	free := sine.Abs().Below(cosine.Mul(tangent))
	sine, cosine = sine.Where(free, sine.Sign().Or(tangent.Abs())), cosine.Where(free, avx.Double(1))
	turned := avx.Flat{X: half.X.Mul(cosine).Add(half.Z.Mul(sine)), Z: half.Z.Mul(cosine).Sub(half.X.Mul(sine))}
	turns := length.Differs(avx.Double(0))
	half = turned.Scale(avx.Double(1).Div(turned.Len())).Where(turns, half)
	orientations.SetPair("X", avx.Double(0).Where(turns, orientations.Get("X")), half.X)
	orientations.SetPair("Z", avx.Double(0).Where(turns, orientations.Get("Z")), half.Z)
}
