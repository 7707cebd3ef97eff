// Gen writes the AVX2 version of pacePlain, step for step.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/steer/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("paceAVX2", build.NOSPLIT,
		"func(trips []byte, tick, positions, velocities, settings, courses, intents *byte) (going uint64)")
	first, left := avx.At[model.Trip](build.Load(build.Param("trips").Base(), build.GP64())), build.Load(build.Param("trips").Len(), build.GP64())
	tick, going := avx.At[model.Tick](build.Load(build.Param("tick"), build.GP64())), build.GP64()
	build.XORQ(going, going)
	build.Label("four")
	mask := build.GP64()
	build.VMOVMSKPD(pace(avx.Row(first), tick).Op, mask.As32())
	build.ORQ(mask, going)
	build.RORQ(operand.U8(4), going)
	build.ADDQ(operand.U32(4*first.Of.Size()), first.At.Base)
	build.SUBQ(operand.U8(4), left)
	build.JGT(operand.LabelRef("four"))
	build.Store(going, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// rows returns the trips' rows of a column.
func rows[T any](trips avx.Four, column string) (f avx.Four) {
	base := build.Load(build.Param(column), build.GP64())
	for lane, trip := range trips {
		offset := build.GP64()
		f[lane] = avx.At[T](base)
		build.IMUL3Q(operand.U32(f[lane].Of.Size()), trip.Field("Row").At, offset)
		f[lane].At.Index, f[lane].At.Scale = offset, 1
	}
	return f
}

// pace writes four intents, and returns a mask of those who simply go on.
func pace(trips avx.Four, tick avx.Place) avx.Doubles {
	zero, relaxation := avx.Double(0), avx.Double(state.Relaxation)
	velocity, shoved := rows[geom.Vec3](trips, "velocities").Flat(), rows[state.Course](trips, "courses").Widen("Shoved")
	avx.IfAny(shoved.Above(zero), func() {
		velocity.Shorten(velocity.Len().Sub(shoved).Greater(zero).Where(shoved.Above(zero), avx.Double(math.Inf(1))))
	})
	way := trips.Field("Point").Flat().Sub(rows[geom.Vec3](trips, "positions").Flat())
	distance := way.Len()
	preferred := way.Sub(velocity.Scale(relaxation)).Scale(avx.Spread(tick.Field("ClosingRate").At)).Add(avx.Flat{X: zero, Z: zero})
	settings := rows[components.Agent](trips, "settings")
	speed := settings.Get("PreferredSpeed")
	preferred.Shorten(speed)

	most := automatic(settings.Get("MaxForce"), speed, 4, 10)
	going := distance.Above(trips.Get("Within")).And(distance.Add(trips.Field("Point").Get("Y")).Abs().AtMost(avx.Double(math.MaxFloat64)))
	going = going.And(speed.AtMost(most.Mul(relaxation))).And(preferred.Some())
	force := preferred.Sub(velocity).Scale(avx.Double(1 / state.Relaxation))
	force.Shorten(most)
	velocity = velocity.Add(force.Scale(avx.Spread(tick.Field("Lasts").At)))
	limit := automatic(settings.Get("MaxSpeed"), speed, 1.5, 2.5)
	velocity.Shorten(limit)
	preferred.Shorten(limit)

	// An intent begins with Velocity, Preferred, Facing, Range and SpeedLimit.
	reach := distance.Sub(settings.Get("Radius").Mul(avx.Double(2))).Narrow().Greater(avx.Constant(0))
	fields := [4]avx.Lanes{velocity.X.Narrow(), velocity.Z.Narrow(), joined(preferred.X.Narrow(), reach), joined(preferred.Z.Narrow(), limit.Narrow())}
	intents := rows[state.Intent](trips, "intents")
	for lane, intent := range avx.Transpose(fields) {
		avx.Lanes{Op: intents[lane].At}.Set(intent)
	}
	return going
}

// automatic is Agent.SpeedLimit or Agent.ForceLimit.
func automatic(given, speed avx.Doubles, times, least float64) avx.Doubles {
	return given.Where(avx.Double(0).AtMost(given), speed.Mul(avx.Double(times)).Greater(avx.Double(least)))
}

// joined returns the low halves of two.
func joined(low, high avx.Lanes) avx.Lanes {
	build.VINSERTF128(operand.U8(1), high.Op.(reg.VecVirtual).AsX(), low.Op, low.Op)
	return low
}
