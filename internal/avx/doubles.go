package avx

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Doubles is Lanes for four float64s.
type Doubles Lanes

func (a Doubles) with(instruction Instruction, b Doubles) Doubles {
	return Doubles(Lanes(a).With(instruction, Lanes(b)))
}

func (a Doubles) Add(b Doubles) Doubles     { return a.with(build.VADDPD, b) }
func (a Doubles) Sub(b Doubles) Doubles     { return a.with(build.VSUBPD, b) }
func (a Doubles) Mul(b Doubles) Doubles     { return a.with(build.VMULPD, b) }
func (a Doubles) Div(b Doubles) Doubles     { return a.with(build.VDIVPD, b) }
func (a Doubles) Greater(b Doubles) Doubles { return a.with(build.VMAXPD, b) }
func (a Doubles) And(b Doubles) Doubles     { return a.with(build.VANDPD, b) }
func (a Doubles) Or(b Doubles) Doubles      { return a.with(build.VORPD, b) }
func (a Doubles) Abs() Doubles              { return a.And(doublePattern(1<<63 - 1)) }
func (a Doubles) Sign() Doubles             { return a.And(doublePattern(1 << 63)) }
func (a Doubles) Sqrt() Doubles             { return Doubles(Lanes(a).Unary(build.VSQRTPD)) }
func (a Doubles) Loaded() Doubles           { return Doubles(Lanes(a).Loaded()) }

func (a Doubles) compare(predicate uint8, b Doubles) Doubles {
	out := build.YMM()
	build.VCMPPD(operand.U8(predicate), b.Op, a.Loaded().Op, out)
	return Doubles{out}
}

// Only Differs holds for NaN.
func (a Doubles) Below(b Doubles) Doubles   { return a.compare(0x11, b) }
func (a Doubles) AtMost(b Doubles) Doubles  { return a.compare(0x12, b) }
func (a Doubles) Above(b Doubles) Doubles   { return a.compare(0x1e, b) }
func (a Doubles) Differs(b Doubles) Doubles { return a.compare(0x04, b) }

// Where returns a in the lanes of a mask, and b in the rest.
func (a Doubles) Where(mask, b Doubles) Doubles {
	return Doubles(Lanes(a).Where(Lanes(mask), Lanes(b)))
}

// Narrow returns four float32s, in the low half of a register whose high half is zero.
func (a Doubles) Narrow() Lanes {
	out := build.YMM()
	build.VCVTPD2PSY(a.Op, out.AsX())
	return Lanes{out}
}

var doublePatterns = map[uint64]operand.Mem{}

func doublePattern(bits uint64) Doubles {
	if _, ok := doublePatterns[bits]; !ok {
		doublePatterns[bits] = build.GLOBL(fmt.Sprintf("all%016x", bits), build.RODATA|build.NOPTR)
		for lane := range len(Four{}) {
			build.DATA(8*lane, operand.U64(bits))
		}
	}
	return Doubles{doublePatterns[bits]}
}

// Double returns a number in every lane, in memory.
func Double(x float64) Doubles { return doublePattern(math.Float64bits(x)) }

// Spread returns the float64 at an address in every lane.
func Spread(at operand.Mem) Doubles { return Doubles(Lanes{at}.Unary(build.VBROADCASTSD)) }

// Four is a struct for each lane of Doubles.
type Four [4]Place

// Row returns a struct and the three that follow it.
func Row(first Place) (f Four) {
	for lane := range f {
		f[lane] = Place{first.Of, first.At.Offset(lane * int(first.Of.Size()))}
	}
	return f
}

// Field returns a field of each.
func (f Four) Field(name string) Four {
	for lane := range f {
		f[lane] = f[lane].Field(name)
	}
	return f
}

// Get returns a float64 field. It reads a neighbouring field too, so the struct must have 16 bytes.
func (f Four) Get(name string) Doubles {
	fields, shift, unpack := f.Field(name), 0, build.VUNPCKLPD
	if fields[0].At.Disp-f[0].At.Disp+16 > int(f[0].Of.Size()) {
		shift, unpack = -8, build.VUNPCKHPD
	}
	var pairs [2]Doubles
	for i := range pairs {
		pair := build.YMM()
		build.VBROADCASTF128(fields[i].At.Offset(shift), pair)
		build.VINSERTF128(operand.U8(1), fields[i+2].At.Offset(shift), pair, pair)
		pairs[i] = Doubles{pair}
	}
	return pairs[0].with(unpack, pairs[1])
}

// Widen returns a float32 field.
func (f Four) Widen(name string) Doubles {
	fields, singles, out := f.Field(name), build.XMM(), build.YMM()
	build.VMOVSS(fields[0].At, singles)
	for lane := 1; lane < len(f); lane++ {
		build.VINSERTPS(operand.U8(lane<<4), fields[lane].At, singles, singles)
	}
	build.VCVTPS2PD(singles, out)
	return Doubles{out}
}

// SetPair overwrites a float64 field and the one after it.
func (f Four) SetPair(name string, first, second Doubles) {
	fields := f.Field(name)
	for i, unpack := range []Instruction{build.VUNPCKLPD, build.VUNPCKHPD} {
		pair := first.with(unpack, second).Op.(reg.VecVirtual)
		build.VMOVUPD(pair.AsX(), fields[i].At)
		build.VEXTRACTF128(operand.U8(1), pair, fields[i+2].At)
	}
}

// Flat is four of geom.Vec2.
type Flat struct{ X, Z Doubles }

// Flat returns the fields X and Z, of either width.
func (f Four) Flat() Flat {
	if f[0].Field("X").Of.Size() == 4 {
		return Flat{f.Widen("X"), f.Widen("Z")}
	}
	return Flat{f.Get("X"), f.Get("Z")}
}

func (a Flat) Add(b Flat) Flat      { return Flat{a.X.Add(b.X), a.Z.Add(b.Z)} }
func (a Flat) Sub(b Flat) Flat      { return Flat{a.X.Sub(b.X), a.Z.Sub(b.Z)} }
func (a Flat) Scale(s Doubles) Flat { return Flat{a.X.Mul(s), a.Z.Mul(s)} }
func (a Flat) Dot(b Flat) Doubles   { return a.X.Mul(b.X).Add(a.Z.Mul(b.Z)) }
func (a Flat) Cross(b Flat) Doubles { return a.X.Mul(b.Z).Sub(a.Z.Mul(b.X)) }
func (a Flat) Len() Doubles         { return a.Dot(a).Sqrt() }

// Some returns a mask of those that are not zero.
func (a Flat) Some() Doubles { return a.X.Differs(Double(0)).Or(a.Z.Differs(Double(0))) }

// Where returns a in the lanes of a mask, and b in the rest.
func (a Flat) Where(mask Doubles, b Flat) Flat {
	return Flat{a.X.Where(mask, b.X), a.Z.Where(mask, b.Z)}
}

// Shorten does geom.Vec2.Limit in place.
func (a Flat) Shorten(most Doubles) {
	square := a.Dot(a)
	over := square.Above(most.Mul(most))
	IfAny(over, func() {
		factor := most.Div(square.Sqrt()).Where(over, Double(1))
		Lanes(a.X).Update(build.VMULPD, Lanes(factor))
		Lanes(a.Z).Update(build.VMULPD, Lanes(factor))
	})
}

var skips int

// IfAny emits a body that is skipped when a mask holds in no lane.
func IfAny(mask Doubles, body func()) {
	skips++
	label := fmt.Sprint("skip", skips)
	build.VTESTPD(mask.Op, mask.Op)
	build.JEQ(operand.LabelRef(label))
	body()
	build.Label(label)
}
