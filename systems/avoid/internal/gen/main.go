// Gen writes the AVX2 versions of the kernels in kernels.go and pace.go, step for step.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	fetch()
	muster()
	sift()
	turn()
	head()
	gap()
	slow()
	predict()
	overlap()
	build.Generate()
}

// kernel is a function of lanes and others, while it is written.
type kernel struct{ lanes, other avx.Place }

func begin[Other any](name, further string) kernel {
	build.TEXT(name, build.NOSPLIT, "func(l *byte, others []byte"+further)
	return kernel{
		lanes: avx.At[model.Lanes](build.Load(build.Param("l"), build.GP64())),
		other: avx.At[Other](build.Load(build.Param("others").Base(), build.GP64())),
	}
}

// forOthers emits a body once, in a loop that runs it for each of the others.
func (k kernel) forOthers(body func()) {
	end := build.Load(build.Param("others").Len(), build.GP64())
	build.IMUL3Q(operand.U32(k.other.Of.Size()), end, end)
	build.ADDQ(k.other.At.Base, end)
	k.forOthersUntil(end, body)
}

func (k kernel) forOthersUntil(end operand.Op, body func()) {
	build.JMP(operand.LabelRef("test"))
	build.Label("other")
	body()
	build.Label("next")
	build.ADDQ(operand.U32(k.other.Of.Size()), k.other.At.Base)
	build.Label("test")
	build.CMPQ(k.other.At.Base, end)
	build.JB(operand.LabelRef("other"))
}

// forRuns is forOthers for just those in the runs.
func (k kernel) forRuns(body func()) {
	others, end := build.GP64(), build.GP64()
	run := avx.At[model.Run](build.Load(build.Param("runs").Base(), build.GP64()))
	runs := build.Load(build.Param("runs").Len(), build.GP64())
	build.MOVQ(k.other.At.Base, others)
	build.Label("run")
	build.DECQ(runs)
	build.JS(operand.LabelRef("done"))
	build.MOVLQSX(run.Field("Start").At, k.other.At.Base)
	build.MOVLQSX(run.Field("End").At, end)
	build.ADDQ(operand.U32(run.Of.Size()), run.At.Base)
	for _, rank := range []operand.Op{k.other.At.Base, end} {
		build.IMUL3Q(operand.U32(k.other.Of.Size()), rank, rank)
		build.ADDQ(others, rank)
	}
	k.forOthersUntil(end, body)
	build.JMP(operand.LabelRef("run"))
	build.Label("done")
}

func (k kernel) end() {
	build.VZEROUPPER()
	build.RET()
}

// meet returns the offset to the other, its square, and the sum of the radii.
func (k kernel) meet() (x, z, squared, radii avx.Lanes) {
	offset := func(axis string) avx.Lanes {
		return k.other.Get(axis).SubWhole(k.lanes.Get(axis)).Float().Mul(avx.Constant(model.Unit))
	}
	x, z = offset("X"), offset("Z")
	return x, z, dot(x, z, x, z), k.other.Get("Radius").Add(k.lanes.Get("Radius"))
}

func (k kernel) level(radii avx.Lanes) avx.Lanes {
	return k.other.Get("Y").Sub(k.lanes.Get("Y")).Abs().Below(k.lanes.Get("Storey").Greater(radii))
}

// along returns the scalar product of the two preferred velocities.
func (k kernel) along() avx.Lanes {
	return dot(k.other.Get("FX"), k.other.Get("FZ"), k.lanes.Get("FX"), k.lanes.Get("FZ"))
}

func dot(ax, az, bx, bz avx.Lanes) avx.Lanes   { return ax.Mul(bx).Add(az.Mul(bz)) }
func cross(ax, az, bx, bz avx.Lanes) avx.Lanes { return bz.Mul(ax).Sub(bx.Mul(az)) }

func turn() {
	k := begin[model.Neighbours]("turnAVX2", ")")
	l, zero, one := k.lanes, avx.Held(0), avx.Held(1)
	sumX, sumZ := avx.Held(0), avx.Held(0)
	k.forOthers(func() {
		x, z, squared, radii := k.meet()
		reach := radii.Add(l.Get("Sight"))
		reachSquared := reach.Mul(reach)
		near := k.level(radii)

		radius := k.other.Get("Radius").Loaded()
		heed := radius.Mul(radius).Mul(l.Get("PerBulk")).Lesser(one)
		distance := squared.Sqrt()
		perDistance := one.Div(distance)
		intrusion := one.Sub(distance.Sub(radii).Greater(zero).Mul(l.Get("PerSpace"))).Greater(zero)
		facing := dot(x, z, l.Get("HX"), l.Get("HZ")).Mul(perDistance).Mul(avx.Constant(model.RepulsionAhead))
		repulsion := intrusion.Mul(intrusion).Mul(facing.Add(avx.Constant(model.Repulsion))).Mul(perDistance.Mul(heed)).And(near)
		sumX.Update(build.VSUBPS, repulsion.Mul(x))
		sumZ.Update(build.VSUBPS, repulsion.Mul(z))

		closingX, closingZ := l.Get("FX").Sub(k.other.Get("VX")), l.Get("FZ").Sub(k.other.Get("VZ"))
		perSpeed := one.Div(dot(closingX, closingZ, closingX, closingZ).Sqrt())
		wayX, wayZ := closingX.Mul(perSpeed), closingZ.Mul(perSpeed)
		ahead, aside := dot(x, z, wayX, wayZ), cross(wayX, wayZ, x, z)
		meeting := near.And(ahead.Above(zero)).And(perSpeed.Below(avx.Constant(1 / model.Still)))
		berth := radii.Add(l.Get("Clearance"))
		urge := berth.Sub(aside.Abs()).Greater(zero).Mul(reachSquared.Sub(squared)).Div(berth.Mul(reachSquared))
		soon := one.Sub(ahead.Mul(perSpeed).Mul(avx.Constant(1 / model.Foresight))).Greater(zero)
		along := k.along()
		strength := avx.Held(model.Anticipation*model.Oncoming).Where(along.Below(zero), avx.Constant(model.Anticipation))
		urge = urge.Mul(soon).Mul(heed.Mul(strength))
		bias := radii.Mul(avx.Constant(model.KeepRight)).And(along.AtMost(zero))
		urge = urge.Xor(aside.AtMost(bias).And(avx.Pattern(1 << 31)))
		sumX.Update(build.VADDPS, urge.Mul(wayZ).And(meeting))
		sumZ.Update(build.VSUBPS, urge.Mul(wayX).And(meeting))
	})
	l.Get("SumX").Set(sumX)
	l.Get("SumZ").Set(sumZ)
	k.end()
}

func gap() {
	k := begin[model.Neighbours]("gapAVX2", ")")
	l, zero, least, ahead := k.lanes, avx.Held(0), avx.Held(math.MaxFloat32), avx.Held(0)
	headingX, headingZ := l.Get("HX").Loaded(), l.Get("HZ").Loaded()
	k.forOthers(func() {
		x, z, squared, radii := k.meet()
		inFront, followed := dot(x, z, headingX, headingZ).Above(zero).And(k.level(radii)), zero.AtMost(k.along())
		ahead.Update(build.VADDPS, inFront.And(followed).And(avx.Constant(1)))
		corridor := avx.Held(model.Corridor).Where(followed, avx.Constant(model.Edgeways))
		inWay := inFront.And(cross(headingX, headingZ, x, z).Abs().Below(radii.Mul(corridor)))
		gap := squared.Sqrt().Sub(radii.Mul(avx.Constant(model.Squeeze)))
		least.Update(build.VMINPS, gap.Where(inWay, avx.Constant(math.MaxFloat32)))
	})
	l.Get("Gap").Set(least)
	l.Get("Ahead").Set(ahead)
	k.end()
}

func overlap() {
	k := begin[model.Disc]("overlapAVX2", ", runs []byte)")
	l, zero := k.lanes, avx.Held(0)
	sumX, sumZ := avx.Held(0), avx.Held(0)
	k.forRuns(func() {
		squared := squaredOffset(k.other.Get("X").SubWhole(l.Get("X")), k.other.Get("Z").SubWhole(l.Get("Z")))
		radii := k.other.Get("Radius").Add(l.Get("Radius"))
		touching := squared.Below(radii.Mul(radii)).And(squared.Above(zero))
		build.VTESTPS(touching.Op, touching.Op)
		build.JEQ(operand.LabelRef("next"))
		x, z, _, _ := k.meet()
		distance, push := squared.Sqrt(), k.other.Get("Push")
		share := radii.Sub(distance).Mul(push).Div(distance.Mul(push.Add(l.Get("Push")))).And(touching.And(k.level(radii)))
		sumX.Update(build.VSUBPS, share.Mul(x))
		sumZ.Update(build.VSUBPS, share.Mul(z))
	})
	l.Get("SumX").Set(sumX)
	l.Get("SumZ").Set(sumZ)
	k.end()
}
