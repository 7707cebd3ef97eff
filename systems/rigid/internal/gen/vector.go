package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// lanes is eight numbers, in a register or in memory. Its methods emit one instruction each.
type lanes struct{ operand.Op }

func (a lanes) loaded() lanes {
	if !operand.IsMem(a.Op) {
		return a
	}
	return a.unary(build.VMOVUPS)
}

func (a lanes) unary(instruction func(...operand.Op)) lanes {
	out := build.YMM()
	instruction(a.Op, out)
	return lanes{out}
}

func (a lanes) with(instruction func(...operand.Op), b lanes) lanes {
	out := build.YMM()
	instruction(b.Op, a.loaded().Op, out)
	return lanes{out}
}

func (a lanes) add(b lanes) lanes     { return a.with(build.VADDPS, b) }
func (a lanes) sub(b lanes) lanes     { return a.with(build.VSUBPS, b) }
func (a lanes) mul(b lanes) lanes     { return a.with(build.VMULPS, b) }
func (a lanes) div(b lanes) lanes     { return a.with(build.VDIVPS, b) }
func (a lanes) greater(b lanes) lanes { return a.with(build.VMAXPS, b) }
func (a lanes) lesser(b lanes) lanes  { return a.with(build.VMINPS, b) }
func (a lanes) sqrt() lanes           { return a.unary(build.VSQRTPS) }

// above gives all ones where a > b.
func (a lanes) above(b lanes) lanes {
	out := build.YMM()
	build.VCMPPS(operand.U8(0x1e), b.Op, a.loaded().Op, out)
	return lanes{out}
}

// where returns a in the lanes of a mask, and b in the rest.
func (a lanes) where(mask, b lanes) lanes {
	out := build.YMM()
	build.VBLENDVPS(mask.Op, a.Op, b.loaded().Op, out)
	return lanes{out}
}

func (a lanes) set(to lanes) { build.VMOVUPS(to.loaded().Op, a.Op) }

// update sets a to the instruction's result on a and b.
func (a lanes) update(instruction func(...operand.Op), b lanes) {
	if operand.IsMem(a.Op) {
		a.set(a.with(instruction, b))
	} else {
		instruction(b.Op, a.Op, a.Op)
	}
}

// local returns lanes on the stack.
func local() lanes { return lanes{build.AllocLocal(4 * model.Width)} }

var constants = map[uint32]operand.Mem{}

func constant(x float32) lanes {
	bits := math.Float32bits(x)
	if _, ok := constants[bits]; !ok {
		constants[bits] = build.GLOBL(fmt.Sprintf("all%08x", bits), build.RODATA|build.NOPTR)
		for lane := 0; lane < model.Width; lane += 2 {
			build.DATA(4*lane, operand.U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return lanes{constants[bits]}
}

// vec is a vector in each lane.
type vec [3]lanes

func (a vec) dot(b vec) lanes { return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2])) }

// pastAlong returns (a − b)·along, an axis at a time to spare registers.
func (a vec) pastAlong(b, along vec) lanes {
	term := func(axis int) lanes { return a[axis].sub(b[axis]).mul(along[axis]) }
	return term(0).add(term(1)).add(term(2))
}

// update applies an instruction to a and b·s, in place.
func (a vec) update(instruction func(...operand.Op), b vec, s lanes) {
	for axis := range a {
		a[axis].update(instruction, s.mul(b[axis]))
	}
}

// transpose turns four rows of four into columns, in each half of the registers.
func transpose(rows [4]lanes) [4]lanes {
	low01, high01 := rows[0].with(build.VUNPCKLPS, rows[1]), rows[0].with(build.VUNPCKHPS, rows[1])
	low23, high23 := rows[2].with(build.VUNPCKLPS, rows[3]), rows[2].with(build.VUNPCKHPS, rows[3])
	return [4]lanes{
		low01.with(build.VUNPCKLPD, low23), low01.with(build.VUNPCKHPD, low23),
		high01.with(build.VUNPCKLPD, high23), high01.with(build.VUNPCKHPD, high23),
	}
}

// place is a value of the model, in memory.
type place struct {
	of reflect.Type
	at operand.Mem
}

func (p place) field(name string) place {
	f, ok := p.of.FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	return place{f.Type, p.at.Offset(int(f.Offset))}
}

func (p place) item(i int) place { return place{p.of.Elem(), p.at.Offset(i * int(p.of.Elem().Size()))} }

// get returns a field: lane by lane if it is an array, or else the same in every lane.
func (p place) get(name string) lanes {
	f := p.field(name)
	if f.of.Kind() != reflect.Array {
		return lanes{f.at}.unary(build.VBROADCASTSS)
	}
	return lanes{f.at}
}

func (p place) vec() vec { return vec{p.get("X"), p.get("Y"), p.get("Z")} }
