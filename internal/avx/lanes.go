// Package avx helps the generators of AVX2 kernels to read like the plain Go kernels beside them.
// Only generators import it.
package avx

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Width is how many numbers a register holds.
const Width = 8

// Instruction is one of avo's, such as build.VADDPS.
type Instruction = func(...operand.Op)

// Lanes is eight numbers, in a register or in memory. Its methods emit one instruction each, and a load if they must.
type Lanes struct{ operand.Op }

// Loaded returns a in a register.
func (a Lanes) Loaded() Lanes {
	if !operand.IsMem(a.Op) {
		return a
	}
	return a.Unary(build.VMOVUPS)
}

// Unary returns an instruction's result on a.
func (a Lanes) Unary(instruction Instruction) Lanes {
	out := build.YMM()
	instruction(a.Op, out)
	return Lanes{out}
}

// With returns an instruction's result on a and b.
func (a Lanes) With(instruction Instruction, b Lanes) Lanes {
	out := build.YMM()
	instruction(b.Op, a.Loaded().Op, out)
	return Lanes{out}
}

func (a Lanes) Add(b Lanes) Lanes      { return a.With(build.VADDPS, b) }
func (a Lanes) Sub(b Lanes) Lanes      { return a.With(build.VSUBPS, b) }
func (a Lanes) Mul(b Lanes) Lanes      { return a.With(build.VMULPS, b) }
func (a Lanes) Div(b Lanes) Lanes      { return a.With(build.VDIVPS, b) }
func (a Lanes) Greater(b Lanes) Lanes  { return a.With(build.VMAXPS, b) }
func (a Lanes) Lesser(b Lanes) Lanes   { return a.With(build.VMINPS, b) }
func (a Lanes) And(b Lanes) Lanes      { return a.With(build.VANDPS, b) }
func (a Lanes) Or(b Lanes) Lanes       { return a.With(build.VORPS, b) }
func (a Lanes) Xor(b Lanes) Lanes      { return a.With(build.VXORPS, b) }
func (a Lanes) AddWhole(b Lanes) Lanes { return a.With(build.VPADDD, b) }
func (a Lanes) MulWhole(b Lanes) Lanes { return a.With(build.VPMULLD, b) }
func (a Lanes) SubWhole(b Lanes) Lanes { return a.With(build.VPSUBD, b) }
func (a Lanes) Abs() Lanes             { return a.And(Pattern(1<<31 - 1)) }
func (a Lanes) Negated() Lanes         { return a.Xor(Pattern(1 << 31)) }
func (a Lanes) Sqrt() Lanes            { return a.Unary(build.VSQRTPS) }
func (a Lanes) Float() Lanes           { return a.Unary(build.VCVTDQ2PS) }

// Whole rounds toward zero.
func (a Lanes) Whole() Lanes { return a.Unary(build.VCVTTPS2DQ) }

// Shifted returns whole numbers without their low bits.
func (a Lanes) Shifted(bits int) Lanes { return a.With(build.VPSRLD, Lanes{operand.U8(bits)}) }

// Comparisons give all ones where they hold, and never hold for NaN.
func (a Lanes) compare(predicate uint8, b Lanes) Lanes {
	out := build.YMM()
	build.VCMPPS(operand.U8(predicate), b.Op, a.Loaded().Op, out)
	return Lanes{out}
}

func (a Lanes) Below(b Lanes) Lanes  { return a.compare(0x11, b) }
func (a Lanes) AtMost(b Lanes) Lanes { return a.compare(0x12, b) }
func (a Lanes) Above(b Lanes) Lanes  { return a.compare(0x1e, b) }

// Where returns a in the lanes of a mask, and b in the rest.
func (a Lanes) Where(mask, b Lanes) Lanes {
	out := build.YMM()
	build.VBLENDVPS(mask.Op, a.Op, b.Loaded().Op, out)
	return Lanes{out}
}

// Set overwrites a.
func (a Lanes) Set(to Lanes) { build.VMOVUPS(to.Loaded().Op, a.Op) }

// Update sets a to an instruction's result on a and b.
func (a Lanes) Update(instruction Instruction, b Lanes) {
	if operand.IsMem(a.Op) {
		a.Set(a.With(instruction, b))
	} else {
		instruction(b.Op, a.Op, a.Op)
	}
}

// Local returns lanes on the stack.
func Local() Lanes { return Lanes{build.AllocLocal(4 * Width)} }

var patterns = map[uint32]operand.Mem{}

// Pattern returns the same bits in every lane, in memory.
func Pattern(bits uint32) Lanes {
	if _, ok := patterns[bits]; !ok {
		patterns[bits] = build.GLOBL(fmt.Sprintf("all%08x", bits), build.RODATA|build.NOPTR)
		for lane := 0; lane < Width; lane += 2 {
			build.DATA(4*lane, operand.U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return Lanes{patterns[bits]}
}

// Constant returns a number in every lane, in memory.
func Constant(x float32) Lanes { return Pattern(math.Float32bits(x)) }

// Held is a Constant in a register of its own.
func Held(x float32) Lanes { return Constant(x).Loaded() }

// Words returns the same 64 bits four times over, in a register.
func Words(bits uint64) Lanes {
	word, low := build.GP64(), build.XMM()
	build.MOVQ(operand.U64(bits), word)
	build.VMOVQ(word, low)
	return Lanes{low}.Unary(build.VBROADCASTSD)
}

// Transpose turns four rows of four into columns, in each half of the registers.
func Transpose(rows [4]Lanes) [4]Lanes {
	low01, high01 := rows[0].With(build.VUNPCKLPS, rows[1]), rows[0].With(build.VUNPCKHPS, rows[1])
	low23, high23 := rows[2].With(build.VUNPCKLPS, rows[3]), rows[2].With(build.VUNPCKHPS, rows[3])
	return [4]Lanes{
		low01.With(build.VUNPCKLPD, low23), low01.With(build.VUNPCKHPD, low23),
		high01.With(build.VUNPCKLPD, high23), high01.With(build.VUNPCKHPD, high23),
	}
}

// Gather reads four numbers in a row for each lane, and returns them a number at a time.
func Gather(address func(lane int) operand.Mem) [4]Lanes {
	var rows [4]Lanes
	for i := range rows {
		row := build.YMM()
		build.VBROADCASTF128(address(i), row)
		build.VINSERTF128(operand.U8(1), address(i+4), row, row)
		rows[i] = Lanes{row}
	}
	return Transpose(rows)
}
