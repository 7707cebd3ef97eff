package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// vector is eight lanes, in a register or in memory. Its methods emit one instruction each.
type vector struct{ operand.Op }

func (a vector) loaded() operand.Op {
	if !operand.IsMem(a.Op) {
		return a.Op
	}
	out := build.YMM()
	build.VMOVUPS(a.Op, out)
	return out
}

func (a vector) with(instruction func(...operand.Op), b vector) vector {
	out := build.YMM()
	instruction(b.Op, a.loaded(), out)
	return vector{out}
}

func (a vector) add(b vector) vector      { return a.with(build.VADDPS, b) }
func (a vector) sub(b vector) vector      { return a.with(build.VSUBPS, b) }
func (a vector) mul(b vector) vector      { return a.with(build.VMULPS, b) }
func (a vector) div(b vector) vector      { return a.with(build.VDIVPS, b) }
func (a vector) greater(b vector) vector  { return a.with(build.VMAXPS, b) }
func (a vector) lesser(b vector) vector   { return a.with(build.VMINPS, b) }
func (a vector) and(b vector) vector      { return a.with(build.VANDPS, b) }
func (a vector) xor(b vector) vector      { return a.with(build.VXORPS, b) }
func (a vector) subWhole(b vector) vector { return a.with(build.VPSUBD, b) }
func (a vector) abs() vector              { return a.and(pattern(1<<31 - 1)) }

func (a vector) unary(instruction func(...operand.Op)) vector {
	out := build.YMM()
	instruction(a.Op, out)
	return vector{out}
}

func (a vector) sqrt() vector  { return a.unary(build.VSQRTPS) }
func (a vector) float() vector { return a.unary(build.VCVTDQ2PS) }

// Comparisons give all ones where they hold, and never hold for NaN.
func (a vector) compare(predicate uint8, b vector) vector {
	out := build.YMM()
	build.VCMPPS(operand.U8(predicate), b.Op, a.loaded(), out)
	return vector{out}
}

func (a vector) below(b vector) vector  { return a.compare(0x11, b) }
func (a vector) atMost(b vector) vector { return a.compare(0x12, b) }
func (a vector) above(b vector) vector  { return a.compare(0x1e, b) }

// where returns a in the lanes of a mask, and b in the rest.
func (a vector) where(mask, b vector) vector {
	out := build.YMM()
	build.VBLENDVPS(mask.Op, a.Op, b.loaded(), out)
	return vector{out}
}

// update sets a, which is a register, to the instruction's result on a and b.
func (a vector) update(instruction func(...operand.Op), b vector) { instruction(b.Op, a.Op, a.Op) }

func (a vector) store(to vector) { build.VMOVUPS(a.Op, to.Op) }

var patterns = map[uint32]operand.Mem{}

func pattern(bits uint32) vector {
	if _, ok := patterns[bits]; !ok {
		patterns[bits] = build.GLOBL(fmt.Sprintf("all%08x", bits), build.RODATA|build.NOPTR)
		for lane := 0; lane < model.Width; lane += 2 {
			build.DATA(4*lane, operand.U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return vector{patterns[bits]}
}

func constant(x float32) vector { return pattern(math.Float32bits(x)) }

// record is a struct in memory.
type record struct {
	of   reflect.Type
	base reg.Register
}

func (r record) address(field string) operand.Mem {
	f, ok := r.of.FieldByName(field)
	if !ok {
		panic("no field " + field)
	}
	return operand.Mem{Base: r.base, Disp: int(f.Offset)}
}

// get returns a field: lane by lane if it is an array, or else the same in every lane.
func (r record) get(field string) vector {
	if f, _ := r.of.FieldByName(field); f.Type != nil && f.Type.Kind() != reflect.Array {
		return vector{r.address(field)}.unary(build.VBROADCASTSS)
	}
	return vector{r.address(field)}
}
