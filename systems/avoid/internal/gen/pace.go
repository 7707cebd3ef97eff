package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// own begins a kernel that works on the lanes alone.
func own(name, further string) kernel {
	build.TEXT(name, build.NOSPLIT, "func(l *byte"+further+")")
	return kernel{lanes: avx.At[model.Lanes](build.Load(build.Param("l"), build.GP64()))}
}

// enlist copies to the lanes the fields of each one's T, which are in order and four bytes long.
func enlist[T any](l avx.Place, slice string) {
	all := avx.At[T](build.Load(build.Param(slice).Base(), build.GP64()))
	var places [model.Width]operand.Mem
	for lane := range places {
		offset := build.GP64()
		build.IMUL3L(operand.U32(all.Of.Size()), l.Field("Ordinals").Item(lane).At, offset.As32())
		places[lane] = operand.Mem{Base: all.At.Base, Index: offset, Scale: 1}
	}
	for first := 0; first < all.Of.NumField(); first += 4 {
		for i, field := range avx.Gather(func(lane int) operand.Mem { return places[lane].Offset(4 * first) }) {
			l.Get(all.Of.Field(first + i).Name).Set(field)
		}
	}
}

// setGreatest stores the greatest of the lanes.
func setGreatest(to avx.Place, of avx.Lanes) {
	most, other := build.XMM(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), of.Op, most)
	build.VMAXPS(of.Op.(reg.VecVirtual).AsX(), most, most)
	for _, order := range []operand.U8{0b01001110, 0b10110001} {
		build.VPERMILPS(order, most, other)
		build.VMAXPS(other, most, most)
	}
	build.VMOVSS(most, to.At)
}

func length(x, z avx.Lanes) avx.Lanes { return dot(x, z, x, z).Sqrt() }

func muster() {
	k := own("musterAVX2", ", bodies, wills []byte")
	l, c := k.lanes, avx.Constant
	enlist[model.Body](l, "bodies")
	enlist[model.Will](l, "wills")
	radius, pace := l.Get("Radius").Loaded(), length(l.Get("FX"), l.Get("FZ"))
	perPace, perRadius := c(1).Div(pace.Add(c(model.Tiny))), c(1).Div(radius)
	sight := pace.Mul(c(model.SightSeconds)).Lesser(radius.Mul(c(2 * model.SightRadii))).Greater(radius.Mul(c(model.SightRadii)))

	l.Get("Pace").Set(pace)
	l.Get("HX").Set(perPace.Mul(l.Get("FX")))
	l.Get("HZ").Set(perPace.Mul(l.Get("FZ")))
	l.Get("PerSpace").Set(perRadius.Mul(c(1.0 / model.SpaceRadii)))
	l.Get("PerBulk").Set(perRadius.Mul(perRadius).Mul(c(1 / model.PeerArea)))
	l.Get("Clearance").Set(radius.Mul(c(model.ClearanceRadii)))
	l.Get("Sight").Set(sight)
	moves := pace.Add(l.Get("WX").Abs()).Add(l.Get("WZ").Abs()).Above(c(0))
	setGreatest(l.Field("Reach"), radius.Add(sight).And(moves))
	setGreatest(l.Field("Largest"), radius)
	k.end()
}

func head() {
	k := own("headAVX2", "")
	l, c := k.lanes, avx.Constant
	gain := l.Get("Uptake").Mul(l.Get("Pace"))
	x, z := gain.Mul(l.Get("SumX")).Add(l.Get("WX")), gain.Mul(l.Get("SumZ")).Add(l.Get("WZ"))
	speed := length(x, z)
	perSpeed := c(1).Div(speed.Add(c(model.Tiny)))
	l.Get("Speed").Set(speed)
	l.Get("HX").Set(x.Mul(perSpeed))
	l.Get("HZ").Set(z.Mul(perSpeed))
	k.end()
}

func slow() {
	k := own("slowAVX2", "")
	l, c := k.lanes, avx.Constant
	pace, wanted := l.Get("Pace").Loaded(), length(l.Get("WX"), l.Get("WZ"))
	heeds := l.Get("Manner").Above(c(model.Heedless)).And(wanted.Above(c(0)))
	ahead := l.Get("Ahead").Lesser(c(model.Confined)).Greater(l.Get("Manner"))
	timeGap := ahead.Mul(c(model.GapForEach)).Add(c(model.LeastGap))
	haste := pace.Mul(l.Get("PerSpace")).Mul(c(model.SpaceRadii / model.LongestGapRadii)).Greater(c(1).Div(timeGap))
	braked := dot(l.Get("VX"), l.Get("VZ"), l.Get("HX"), l.Get("HZ")).Sub(haste.Mul(c(model.Braking)).Mul(l.Get("Dt")))
	safe := haste.Mul(l.Get("Gap")).Greater(braked).Greater(c(0))
	speed := l.Get("Speed").Lesser(pace.Greater(wanted)).Lesser(safe)
	for _, axis := range []string{"X", "Z"} {
		l.Get("W" + axis).Set(speed.Mul(l.Get("H"+axis)).Where(heeds, l.Get("W"+axis)))
	}
	crawl, stalled := pace.Mul(c(model.Stalled)), build.GP32()
	build.VMOVMSKPS(dot(l.Get("VX"), l.Get("VZ"), l.Get("VX"), l.Get("VZ")).Below(crawl.Mul(crawl)).Op, stalled)
	build.MOVL(stalled, l.Field("Stalled").At)
	k.end()
}

func predict() {
	k := own("predictAVX2", "")
	l, c := k.lanes, avx.Constant
	most := l.Get("StepRadii").Mul(l.Get("Radius"))
	odd := l.Get("Ordinals").AddWhole(l.Get("Ordinals")).AddWhole(avx.Pattern(1))
	tremor := l.Get("Tremor").MulWhole(odd).MulWhole(odd)
	for i, axis := range []string{"X", "Z"} {
		step := l.Get("Dt").Mul(l.Get("W" + axis)).Greater(most.Negated()).Lesser(most).Mul(c(1 / model.Unit)).Whole()
		l.Get("To" + axis).Set(step.AddWhole(l.Get(axis)).AddWhole(tremor.Shifted(29 - 3*i).And(avx.Pattern(7))))
	}
	k.end()
}
