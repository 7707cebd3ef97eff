// Gen writes the AVX2 versions of the kernels in kernels.go, step for step.
package main

import (
	"fmt"
	"math/bits"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	write("warmAVX2", (*kernel).warm)
	write("solveAVX2", (*kernel).solve)
	write("advanceAVX2", (*kernel).advance)
	build.Generate()
}

// kernel is a function while it is written.
type kernel struct {
	batch, pass avx.Place
	motions     reg.Register
	a, b        body
	loops       int
}

// body is one side of each lane. Only its spin is in registers, of which there are too few for more.
type body struct {
	numbers        avx.Place
	velocity, spin avx.Vec
	perMass        avx.Lanes
}

// write emits a kernel that does some work on each batch, which may skip to the label "next".
func write(name string, work func(*kernel)) {
	build.TEXT(name, 0, "func(batches []byte, motions []byte, pass *byte)")
	batch := build.Load(build.Param("batches").Base(), build.GP64())
	left := build.Load(build.Param("batches").Len(), build.GP64())
	k := &kernel{
		batch:   avx.At[model.Batch](batch),
		pass:    avx.At[model.Pass](build.Load(build.Param("pass"), build.GP64())),
		motions: build.Load(build.Param("motions").Base(), build.GP64()),
	}
	build.Label("batch")
	build.DECQ(left)
	build.JS(operand.LabelRef("done"))
	work(k)
	build.Label("next")
	build.ADDQ(operand.U32(k.batch.Of.Size()), batch)
	build.JMP(operand.LabelRef("batch"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

// motion returns that of a body in one lane.
func (k *kernel) motion(b *body, lane int) avx.Place {
	of, address := reflect.TypeFor[model.Motion](), build.GP64()
	build.MOVLQSX(b.numbers.Item(lane).At, address)
	build.SHLQ(operand.U8(bits.TrailingZeros(uint(of.Size()))), address)
	build.ADDQ(k.motions, address)
	return avx.At[model.Motion](address)
}

// gather returns four fields of the motions, from one on.
func (k *kernel) gather(b *body, field string) [4]avx.Lanes {
	return avx.Gather(func(lane int) operand.Mem { return k.motion(b, lane).Field(field).At })
}

func (k *kernel) loadBodies() { k.a, k.b = k.load("A"), k.load("B") }

// ifLoaded emits a jump that depends on whether the batch is loaded.
func (k *kernel) ifLoaded(jump func(operand.Op), label string) {
	build.CMPQ(k.batch.Field("Loaded").At, operand.U8(0))
	jump(operand.LabelRef(label))
}

func (k *kernel) load(side string) body {
	b := body{numbers: k.batch.Field(side), velocity: avx.Vec{avx.Local(), avx.Local(), avx.Local()}, perMass: avx.Local()}
	linear := k.gather(&b, "VX")
	for axis, to := range b.velocity {
		to.Set(linear[axis])
	}
	b.perMass.Set(linear[3])
	angular := k.gather(&b, "WX")
	b.spin = avx.Vec(angular[:3])
	return b
}

// store writes the motions back. What cannot move is shared between threads, so it goes to a bin instead.
func (k *kernel) store() {
	bin := build.GP64()
	build.LEAQ(avx.Local().Op, bin)
	for _, b := range []*body{&k.a, &k.b} {
		angular := avx.Transpose([4]avx.Lanes{b.spin[0], b.spin[1], b.spin[2], avx.Constant(0)})
		linear := avx.Transpose([4]avx.Lanes{b.velocity[0].Loaded(), b.velocity[1], b.velocity[2].Loaded(), b.perMass})
		for lane := range model.Width {
			m := k.motion(b, lane)
			build.CMPL(m.Field("PerMass").At, operand.U8(0))
			build.CMOVQEQ(bin, m.At.Base)
			build.VEXTRACTF128(operand.U8(lane/4), linear[lane%4].Op, m.Field("VX").At)
			build.VEXTRACTF128(operand.U8(lane/4), angular[lane%4].Op, m.Field("WX").At)
		}
	}
}

// forPoints emits some work once, in a loop over the batch's points, of which there is at least one.
func (k *kernel) forPoints(work func(point avx.Place)) {
	first, address, left := k.batch.Field("Points").Item(0), build.GP64(), build.GP64()
	build.LEAQ(first.At, address)
	build.MOVQ(k.batch.Field("Count").At, left)
	k.loops++
	label := fmt.Sprint("point", k.loops)
	build.Label(label)
	work(avx.At[model.Point](address))
	build.ADDQ(operand.U32(first.Of.Size()), address)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(label))
}

func (k *kernel) normal() avx.Vec { return k.batch.Field("Normal").Vec() }

func (k *kernel) slide(i int) (along avx.Vec, row avx.Place) {
	return k.batch.Field("Tangents").Item(i).Vec(), k.batch.Field("Slides").Item(i)
}

func (k *kernel) speed(along avx.Vec, row avx.Place) avx.Lanes {
	return k.b.velocity.PastAlong(k.a.velocity, along).Add(k.b.spin.Dot(row.Field("ArmB").Vec())).Sub(k.a.spin.Dot(row.Field("ArmA").Vec()))
}

func (k *kernel) push(along avx.Vec, row avx.Place, impulse avx.Lanes) {
	k.a.velocity.Update(build.VSUBPS, along, impulse.Mul(k.a.perMass))
	k.b.velocity.Update(build.VADDPS, along, impulse.Mul(k.b.perMass))
	k.a.spin.Update(build.VSUBPS, row.Field("TurnA").Vec(), impulse)
	k.b.spin.Update(build.VADDPS, row.Field("TurnB").Vec(), impulse)
}

func (k *kernel) twist(impulse avx.Lanes) {
	k.a.spin.Update(build.VSUBPS, k.batch.Field("TwistA").Vec(), impulse)
	k.b.spin.Update(build.VADDPS, k.batch.Field("TwistB").Vec(), impulse)
}

// change stores a new impulse, and returns how much more it is than the old.
func change(held, impulse avx.Lanes) avx.Lanes {
	more := impulse.Sub(held)
	held.Set(impulse)
	return more
}

func (k *kernel) warm() {
	k.ifLoaded(build.JEQ, "next")
	k.loadBodies()
	k.forPoints(func(p avx.Place) { k.push(k.normal(), p, p.Get("Impulse").Loaded()) })
	k.twist(k.batch.Get("TwistImpulse").Loaded())
	for i := range 2 {
		along, row := k.slide(i)
		k.push(along, row, row.Get("Impulse").Loaded())
	}
	k.store()
}

func (k *kernel) solve() {
	k.loadBodies()
	k.ifLoaded(build.JNE, "loaded")
	closing := k.closing()
	build.VTESTPS(closing.Op, closing.Op)
	build.JEQ(operand.LabelRef("next"))
	build.MOVQ(operand.U32(1), k.batch.Field("Loaded").At)
	build.Label("loaded")
	load, leverage := k.press()
	k.rub(load.Mul(k.batch.Get("Friction")), leverage.Mul(k.batch.Get("Friction")))
	k.store()
}

func (k *kernel) bias(gap, open avx.Lanes) avx.Lanes {
	return gap.Mul(k.pass.Get("PerStep")).Where(open, gap.Mul(k.pass.Get("Rate")).Greater(k.pass.Get("Fastest")))
}

func (k *kernel) closing() avx.Lanes {
	some := avx.Held(0)
	k.forPoints(func(p avx.Place) {
		gap := p.Get("Gap").Loaded()
		spare := k.speed(k.normal(), p).Add(k.bias(gap, gap.Above(avx.Constant(0))))
		some.Update(build.VORPS, spare.Mul(p.Get("Mass")).Below(avx.Constant(0)))
	})
	return some
}

func (k *kernel) press() (load, leverage avx.Lanes) {
	load, leverage = avx.Held(0), avx.Held(0)
	k.forPoints(func(p avx.Place) {
		gap, old := p.Get("Gap").Loaded(), p.Get("Impulse")
		open := gap.Above(avx.Constant(0))
		bias := k.bias(gap, open)
		mass := avx.Constant(1).Where(open, k.pass.Get("Firmness")).Mul(p.Get("Mass"))
		kept := old.Sub(avx.Constant(0).Where(open, k.pass.Get("Give")).Mul(old))
		impulse := kept.Sub(mass.Mul(k.speed(k.normal(), p).Add(bias))).Greater(avx.Constant(0))
		k.push(k.normal(), p, change(old, impulse))
		p.Get("Total").Update(build.VADDPS, impulse.Mul(k.pass.Get("Tally")))
		load.Update(build.VADDPS, impulse)
		leverage.Update(build.VADDPS, impulse.Mul(p.Get("Lever")))
	})
	return load, leverage
}

func (k *kernel) rub(most, mostTwist avx.Lanes) {
	old := k.batch.Get("TwistImpulse")
	twist := old.Sub(k.b.spin.PastAlong(k.a.spin, k.normal()).Mul(k.batch.Get("TwistMass")))
	k.twist(change(old, twist.Greater(avx.Constant(0).Sub(mostTwist)).Lesser(mostTwist)))

	var wanted [2]avx.Lanes
	for i := range wanted {
		along, row := k.slide(i)
		wanted[i] = row.Get("Impulse").Sub(k.speed(along, row).Mul(k.batch.Get("SlideMass")))
	}
	length := wanted[0].Mul(wanted[0]).Add(wanted[1].Mul(wanted[1])).Sqrt()
	scale := most.Div(length.Greater(avx.Constant(model.Tiny))).Lesser(avx.Constant(1))
	for i := range wanted {
		along, row := k.slide(i)
		k.push(along, row, change(row.Get("Impulse"), wanted[i].Mul(scale)))
	}
}

func (k *kernel) advance() {
	k.loadBodies()
	k.forPoints(func(p avx.Place) {
		p.Get("Gap").Update(build.VADDPS, k.speed(k.normal(), p).Mul(k.pass.Get("Step")))
	})
}
