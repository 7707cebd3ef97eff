// Gen writes the AVX2 versions of the kernels in kernels.go, step for step.
package main

import (
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/systems/avoid/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	sift()
	turn()
	gap()
	overlap()
	build.Generate()
}

// kernel is a function of lanes and others, while it is written.
type kernel struct{ lanes, other record }

func begin[Other any](name, further string) kernel {
	build.TEXT(name, build.NOSPLIT, "func(l *byte, others []byte"+further)
	return kernel{
		lanes: record{reflect.TypeFor[model.Lanes](), build.Load(build.Param("l"), build.GP64())},
		other: record{reflect.TypeFor[Other](), build.Load(build.Param("others").Base(), build.GP64())},
	}
}

// forOthers emits a body once, in a loop that runs it for each of the others.
func (k kernel) forOthers(body func()) {
	end := build.Load(build.Param("others").Len(), build.GP64())
	build.IMUL3Q(operand.U32(k.other.of.Size()), end, end)
	build.ADDQ(k.other.base, end)
	k.forOthersUntil(end, body)
}

func (k kernel) forOthersUntil(end operand.Op, body func()) {
	build.JMP(operand.LabelRef("test"))
	build.Label("other")
	body()
	build.Label("next")
	build.ADDQ(operand.U32(k.other.of.Size()), k.other.base)
	build.Label("test")
	build.CMPQ(k.other.base, end)
	build.JB(operand.LabelRef("other"))
}

// forRuns is forOthers for just those in the runs.
func (k kernel) forRuns(body func()) {
	others, end := build.GP64(), build.GP64()
	run := record{reflect.TypeFor[model.Run](), build.Load(build.Param("runs").Base(), build.GP64())}
	runs := build.Load(build.Param("runs").Len(), build.GP64())
	build.MOVQ(k.other.base, others)
	build.Label("run")
	build.DECQ(runs)
	build.JS(operand.LabelRef("done"))
	build.MOVLQSX(run.address("Start"), k.other.base)
	build.MOVLQSX(run.address("End"), end)
	build.ADDQ(operand.U32(run.of.Size()), run.base)
	for _, rank := range []operand.Op{k.other.base, end} {
		build.IMUL3Q(operand.U32(k.other.of.Size()), rank, rank)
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
func (k kernel) meet() (x, z, squared, radii vector) {
	offset := func(axis string) vector {
		return k.other.get(axis).subWhole(k.lanes.get(axis)).float().mul(constant(model.Unit))
	}
	x, z = offset("X"), offset("Z")
	return x, z, dot(x, z, x, z), k.other.get("Radius").add(k.lanes.get("Radius"))
}

func (k kernel) level(radii vector) vector {
	return k.other.get("Y").sub(k.lanes.get("Y")).abs().below(k.lanes.get("Storey").greater(radii))
}

func dot(ax, az, bx, bz vector) vector   { return ax.mul(bx).add(az.mul(bz)) }
func cross(ax, az, bx, bz vector) vector { return bz.mul(ax).sub(bx.mul(az)) }

func held(x float32) vector { return vector{constant(x).loaded()} }

func turn() {
	k := begin[model.Neighbours]("turnAVX2", ")")
	l, zero, one := k.lanes, held(0), held(1)
	sumX, sumZ := held(0), held(0)
	k.forOthers(func() {
		x, z, squared, radii := k.meet()
		reach := radii.add(l.get("Sight"))
		reachSquared := reach.mul(reach)
		near := k.level(radii)

		radius := vector{k.other.get("Radius").loaded()}
		heed := radius.mul(radius).mul(l.get("PerBulk")).lesser(one)
		distance := squared.sqrt()
		perDistance := one.div(distance)
		intrusion := one.sub(distance.sub(radii).greater(zero).mul(l.get("PerSpace"))).greater(zero)
		facing := dot(x, z, l.get("HX"), l.get("HZ")).mul(perDistance).mul(constant(model.RepulsionAhead))
		repulsion := intrusion.mul(intrusion).mul(facing.add(constant(model.Repulsion))).mul(perDistance.mul(heed)).and(near)
		sumX.update(build.VSUBPS, repulsion.mul(x))
		sumZ.update(build.VSUBPS, repulsion.mul(z))

		closingX, closingZ := l.get("FX").sub(k.other.get("VX")), l.get("FZ").sub(k.other.get("VZ"))
		perSpeed := one.div(dot(closingX, closingZ, closingX, closingZ).sqrt())
		wayX, wayZ := closingX.mul(perSpeed), closingZ.mul(perSpeed)
		ahead, aside := dot(x, z, wayX, wayZ), cross(wayX, wayZ, x, z)
		meeting := near.and(ahead.above(zero)).and(perSpeed.below(constant(1 / model.Still)))
		berth := radii.add(l.get("Clearance"))
		urge := berth.sub(aside.abs()).greater(zero).mul(reachSquared.sub(squared)).div(berth.mul(reachSquared))
		soon := one.sub(ahead.mul(perSpeed).mul(constant(1 / model.Foresight))).greater(zero)
		urge = urge.mul(soon).mul(heed.mul(constant(model.Anticipation)))
		opposed := dot(k.other.get("FX"), k.other.get("FZ"), l.get("FX"), l.get("FZ")).atMost(zero)
		bias := radii.mul(constant(-model.KeepRight)).and(opposed)
		urge = urge.xor(aside.atMost(bias).and(pattern(1 << 31)))
		sumX.update(build.VADDPS, urge.mul(wayZ).and(meeting))
		sumZ.update(build.VSUBPS, urge.mul(wayX).and(meeting))
	})
	sumX.store(l.get("SumX"))
	sumZ.store(l.get("SumZ"))
	k.end()
}

func gap() {
	k := begin[model.Neighbours]("gapAVX2", ")")
	l, zero, least := k.lanes, held(0), held(math.MaxFloat32)
	headingX, headingZ := vector{l.get("HX").loaded()}, vector{l.get("HZ").loaded()}
	k.forOthers(func() {
		x, z, squared, radii := k.meet()
		inWay := dot(x, z, headingX, headingZ).above(zero).
			and(cross(headingX, headingZ, x, z).abs().below(radii.mul(constant(model.Corridor)))).and(k.level(radii))
		gap := squared.sqrt().sub(radii.mul(constant(model.Squeeze)))
		least.update(build.VMINPS, gap.where(inWay, constant(math.MaxFloat32)))
	})
	least.store(l.get("Gap"))
	k.end()
}

func overlap() {
	k := begin[model.Disc]("overlapAVX2", ", runs []byte)")
	l, zero := k.lanes, held(0)
	sumX, sumZ := held(0), held(0)
	k.forRuns(func() {
		x, z, squared, radii := k.meet()
		touching := squared.below(radii.mul(radii)).and(squared.above(zero))
		build.VTESTPS(touching.Op, touching.Op)
		build.JEQ(operand.LabelRef("next"))
		distance, push := squared.sqrt(), k.other.get("Push")
		share := radii.sub(distance).mul(push).div(distance.mul(push.add(l.get("Push")))).and(touching.and(k.level(radii)))
		sumX.update(build.VSUBPS, share.mul(x))
		sumZ.update(build.VSUBPS, share.mul(z))
	})
	sumX.store(l.get("SumX"))
	sumZ.store(l.get("SumZ"))
	k.end()
}
