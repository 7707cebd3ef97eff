// Gen writes the AVX2 versions of the kernels in kernels.go, step for step.
package main

import (
	"math/bits"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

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
	batch, pass place
	motions     reg.Register
	a, b        body
}

// body is one side of each lane. Only its spin is in registers, of which there are too few for more.
type body struct {
	numbers        place
	velocity, spin vec
	perMass        lanes
}

// write emits a kernel that does some work on each batch, with its bodies loaded.
func write(name string, work func(*kernel)) {
	build.TEXT(name, 0, "func(batches []byte, motions []byte, pass *byte)")
	batch := build.Load(build.Param("batches").Base(), build.GP64())
	left := build.Load(build.Param("batches").Len(), build.GP64())
	k := &kernel{
		batch:   place{reflect.TypeFor[model.Batch](), operand.Mem{Base: batch}},
		pass:    place{reflect.TypeFor[model.Pass](), operand.Mem{Base: build.Load(build.Param("pass"), build.GP64())}},
		motions: build.Load(build.Param("motions").Base(), build.GP64()),
	}
	build.Label("batch")
	build.DECQ(left)
	build.JS(operand.LabelRef("done"))
	k.a, k.b = k.load("A"), k.load("B")
	work(k)
	build.ADDQ(operand.U32(k.batch.of.Size()), batch)
	build.JMP(operand.LabelRef("batch"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

// motion returns that of a body in one lane.
func (k *kernel) motion(b *body, lane int) place {
	of, address := reflect.TypeFor[model.Motion](), build.GP64()
	build.MOVLQSX(b.numbers.item(lane).at, address)
	build.SHLQ(operand.U8(bits.TrailingZeros(uint(of.Size()))), address)
	build.ADDQ(k.motions, address)
	return place{of, operand.Mem{Base: address}}
}

// gather returns four fields of the motions, from one on.
func (k *kernel) gather(b *body, field string) (rows [4]lanes) {
	for i := range rows {
		row := build.YMM()
		build.VBROADCASTF128(k.motion(b, i).field(field).at, row)
		build.VINSERTF128(operand.U8(1), k.motion(b, i+4).field(field).at, row, row)
		rows[i] = lanes{row}
	}
	return transpose(rows)
}

func (k *kernel) load(side string) body {
	b := body{numbers: k.batch.field(side), velocity: vec{local(), local(), local()}, perMass: local()}
	linear := k.gather(&b, "VX")
	for axis, to := range b.velocity {
		to.set(linear[axis])
	}
	b.perMass.set(linear[3])
	angular := k.gather(&b, "WX")
	b.spin = vec(angular[:3])
	return b
}

// store writes the motions back. What cannot move is shared between threads, so it goes to a bin instead.
func (k *kernel) store() {
	bin := build.GP64()
	build.LEAQ(local().Op, bin)
	for _, b := range []*body{&k.a, &k.b} {
		angular := transpose([4]lanes{b.spin[0], b.spin[1], b.spin[2], constant(0)})
		linear := transpose([4]lanes{b.velocity[0].loaded(), b.velocity[1], b.velocity[2].loaded(), b.perMass})
		for lane := range model.Width {
			m := k.motion(b, lane)
			build.CMPL(m.field("PerMass").at, operand.U8(0))
			build.CMOVQEQ(bin, m.at.Base)
			build.VEXTRACTF128(operand.U8(lane/4), linear[lane%4].Op, m.field("VX").at)
			build.VEXTRACTF128(operand.U8(lane/4), angular[lane%4].Op, m.field("WX").at)
		}
	}
}

// forPoints emits some work once, in a loop over the batch's points, of which there is at least one.
func (k *kernel) forPoints(work func(point place)) {
	first, address, left := k.batch.field("Points").item(0), build.GP64(), build.GP64()
	build.LEAQ(first.at, address)
	build.MOVQ(k.batch.field("Count").at, left)
	build.Label("point")
	work(place{first.of, operand.Mem{Base: address}})
	build.ADDQ(operand.U32(first.of.Size()), address)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("point"))
}

func (k *kernel) normal() vec { return k.batch.field("Normal").vec() }

func (k *kernel) slide(i int) (along vec, row place) {
	return k.batch.field("Tangents").item(i).vec(), k.batch.field("Slides").item(i)
}

func (k *kernel) speed(along vec, row place) lanes {
	return k.b.velocity.pastAlong(k.a.velocity, along).add(k.b.spin.dot(row.field("ArmB").vec())).sub(k.a.spin.dot(row.field("ArmA").vec()))
}

func (k *kernel) push(along vec, row place, impulse lanes) {
	k.a.velocity.update(build.VSUBPS, along, impulse.mul(k.a.perMass))
	k.b.velocity.update(build.VADDPS, along, impulse.mul(k.b.perMass))
	k.a.spin.update(build.VSUBPS, row.field("TurnA").vec(), impulse)
	k.b.spin.update(build.VADDPS, row.field("TurnB").vec(), impulse)
}

func (k *kernel) twist(impulse lanes) {
	k.a.spin.update(build.VSUBPS, k.batch.field("TwistA").vec(), impulse)
	k.b.spin.update(build.VADDPS, k.batch.field("TwistB").vec(), impulse)
}

// change stores a new impulse, and returns how much more it is than the old.
func change(held, impulse lanes) lanes {
	more := impulse.sub(held)
	held.set(impulse)
	return more
}

func (k *kernel) warm() {
	k.forPoints(func(p place) { k.push(k.normal(), p, p.get("Impulse").loaded()) })
	k.twist(k.batch.get("TwistImpulse").loaded())
	for i := range 2 {
		along, row := k.slide(i)
		k.push(along, row, row.get("Impulse").loaded())
	}
	k.store()
}

func (k *kernel) solve() {
	load, leverage := k.press()
	k.rub(load.mul(k.batch.get("Friction")), leverage.mul(k.batch.get("Friction")))
	k.store()
}

func (k *kernel) press() (load, leverage lanes) {
	load, leverage = constant(0).loaded(), constant(0).loaded()
	k.forPoints(func(p place) {
		gap, old := p.get("Gap").loaded(), p.get("Impulse")
		open := gap.above(constant(0))
		bias := gap.mul(k.pass.get("PerStep")).where(open, gap.mul(k.pass.get("Rate")).greater(k.pass.get("Fastest")))
		mass := constant(1).where(open, k.pass.get("Firmness")).mul(p.get("Mass"))
		kept := old.sub(constant(0).where(open, k.pass.get("Give")).mul(old))
		impulse := kept.sub(mass.mul(k.speed(k.normal(), p).add(bias))).greater(constant(0))
		k.push(k.normal(), p, change(old, impulse))
		p.get("Total").update(build.VADDPS, impulse.mul(k.pass.get("Tally")))
		load.update(build.VADDPS, impulse)
		leverage.update(build.VADDPS, impulse.mul(p.get("Lever")))
	})
	return load, leverage
}

func (k *kernel) rub(most, mostTwist lanes) {
	old := k.batch.get("TwistImpulse")
	twist := old.sub(k.b.spin.pastAlong(k.a.spin, k.normal()).mul(k.batch.get("TwistMass")))
	k.twist(change(old, twist.greater(constant(0).sub(mostTwist)).lesser(mostTwist)))

	var wanted [2]lanes
	for i := range wanted {
		along, row := k.slide(i)
		wanted[i] = row.get("Impulse").sub(k.speed(along, row).mul(k.batch.get("SlideMass")))
	}
	length := wanted[0].mul(wanted[0]).add(wanted[1].mul(wanted[1])).sqrt()
	scale := most.div(length.greater(constant(model.Tiny))).lesser(constant(1))
	for i := range wanted {
		along, row := k.slide(i)
		k.push(along, row, change(row.get("Impulse"), wanted[i].mul(scale)))
	}
}

func (k *kernel) advance() {
	k.forPoints(func(p place) {
		p.get("Gap").update(build.VADDPS, k.speed(k.normal(), p).mul(k.pass.get("Step")))
	})
}
