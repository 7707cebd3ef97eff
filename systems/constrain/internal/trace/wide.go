package trace

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// Steps that only the wide kernel has.
const (
	loadPair  = scatter + 1 + iota // the motes of lanes i and i + 4
	storeHalf                      // that of one lane
	lowSingles
	highSingles
	lowDoubles
	highDoubles
	and
	below
	blend
)

var instructions = map[op]avx.Instruction{
	add: build.VADDPS, sub: build.VSUBPS, mul: build.VMULPS, div: build.VDIVPS, greater: build.VMAXPS, lesser: build.VMINPS,
	sqrt: build.VSQRTPS, and: build.VANDPS,
	lowSingles: build.VUNPCKLPS, highSingles: build.VUNPCKHPS, lowDoubles: build.VUNPCKLPD, highDoubles: build.VUNPCKHPD,
	blend: func(ops ...operand.Op) { build.VBLENDVPS(ops[0], ops[1], ops[2], ops[3]) },
	below: func(ops ...operand.Op) { build.VCMPPS(append([]operand.Op{operand.U8(0x11)}, ops...)...) },
}

const (
	lanes        = avx.Width
	halves       = model.Width / lanes
	rowSize      = 4 * model.Width
	registerSize = 4 * lanes
)

// interleave returns the steps of all a batch's halves. They take turns, and a turn ends with a slow step.
func (k *Kernel) interleave() (steps []*step) {
	var waiting [halves][]*step
	for half := range waiting {
		waiting[half] = k.lower(halves - 1 - half) // lane 0 is written last
	}
	for len(waiting[0]) > 0 {
		turn := 1 + slices.IndexFunc(waiting[0], func(s *step) bool { return s.op == sqrt || s.op == div })
		if turn == 0 {
			turn = len(waiting[0])
		}
		for half := range waiting {
			steps, waiting[half] = append(steps, waiting[half][:turn]...), waiting[half][turn:]
		}
	}
	return steps
}

// lower returns a step for each instruction of one half. Its indexes count lanes, and not rows.
func (k *Kernel) lower(half int) []*step {
	low, lowered, motes := &Kernel{}, map[*step]Number{}, map[*step][4]Number{}
	for _, s := range k.steps {
		var args []Number
		for _, a := range s.args {
			args = append(args, lowered[a])
		}
		first := s.index*model.Width + half*lanes
		switch s.op {
		case gather:
			var pairs [4]Number
			for i := range pairs {
				pairs[i] = low.record(step{op: loadPair, from: s.from, index: first + i})
			}
			motes[s] = transpose(pairs)
		case part:
			lowered[s] = motes[s.args[0]][s.index]
		case scatter:
			pairs := transpose([4]Number(args))
			for lane := lanes - 1; lane >= 0; lane-- { // so that lane 0 has the last word over the spare ones
				low.record(step{op: storeHalf, from: s.from, index: first + lane}, pairs[lane%4])
			}
		case abs:
			lowered[s] = args[0].apply(and, low.Constant(allButSign))
		case choose:
			lowered[s] = args[2].apply(blend, args[1], args[0].apply(below, low.Constant(0)))
		default:
			lowered[s] = low.record(step{op: s.op, from: s.from, index: first, value: s.value}, args...)
		}
	}
	return needed(low.steps)
}

// transpose turns four rows of four into columns, in each half of the registers.
func transpose(rows [4]Number) [4]Number {
	low01, high01 := rows[0].apply(lowSingles, rows[1]), rows[0].apply(highSingles, rows[1])
	low23, high23 := rows[2].apply(lowSingles, rows[3]), rows[2].apply(highSingles, rows[3])
	return [4]Number{low01.apply(lowDoubles, low23), low01.apply(highDoubles, low23), high01.apply(lowDoubles, high23), high01.apply(highDoubles, high23)}
}

// WriteWide gives avo the kernel in AVX2.
func (k *Kernel) WriteWide() {
	build.TEXT(k.Name+"AVX2", 0, "func(w *byte)")
	work := avx.At[model.Work](build.Load(build.Param("w"), build.GP64()))
	e := emitter{steps: k.interleave(), fields: map[string]reg.Register{}, homes: map[*step]operand.Op{}}
	for _, name := range []string{"Corners", "Rows", "Laws", "Moved", "Before"} {
		e.fields[name] = build.GP64()
		build.MOVQ(work.Field(name).At, e.fields[name])
	}
	left, count := build.AllocLocal(8), build.GP64() // no register is left for it
	build.MOVQ(work.Field("Count").At, count)
	build.MOVQ(count, left)
	// The stack is not aligned for whole registers, so the spills begin a little way in.
	e.fields["stack"] = build.GP64()
	build.LEAQ(build.AllocLocal(registerSize).Offset(registerSize), e.fields["stack"])
	build.ANDQ(operand.I8(-registerSize), e.fields["stack"])
	build.Label("batch")
	build.DECQ(left)
	build.JS(operand.LabelRef("done"))
	ahead := k.fetches(e.fields)
	for e.now = range e.steps {
		if next := e.now * len(ahead) / len(e.steps); e.now == 0 || next > (e.now-1)*len(ahead)/len(e.steps) {
			build.PREFETCHT0(ahead[next])
		}
		e.emit(e.steps[e.now])
	}
	build.AllocLocal(len(e.spills) * registerSize)
	build.ADDQ(operand.U32(k.Particles*rowSize), e.fields["Corners"])
	build.ADDQ(operand.U32(k.Sides*k.Rows()*rowSize), e.fields["Rows"])
	build.ADDQ(operand.U32(k.Sides*model.LawRows*rowSize), e.fields["Laws"])
	build.JMP(operand.LabelRef("batch"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

// fetches returns the cache lines of a batch to come. Asked for at an even pace, they arrive in time even from main memory.
func (k *Kernel) fetches(fields map[string]reg.Register) (lines []operand.Mem) {
	const lead = 4 // batches
	for row := range k.Particles {
		lines = append(lines, operand.Mem{Base: fields["Corners"], Disp: (lead*k.Particles + row) * rowSize})
	}
	for row, rows := 0, k.Sides*k.Rows(); row < rows; row++ {
		lines = append(lines, operand.Mem{Base: fields["Rows"], Disp: (lead*rows + row) * rowSize})
	}
	return lines
}
