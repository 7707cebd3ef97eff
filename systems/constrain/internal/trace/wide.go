package trace

import (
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

const rowSize = 4 * model.Width

// lower returns the kernel with a step for each instruction.
func (k *Kernel) lower() []*step {
	low, lowered, motes := &Kernel{}, map[*step]Number{}, map[*step][4]Number{}
	for _, s := range k.steps {
		var args []Number
		for _, a := range s.args {
			args = append(args, lowered[a])
		}
		switch s.op {
		case gather:
			var pairs [4]Number
			for i := range pairs {
				pairs[i] = low.record(step{op: loadPair, from: s.from, index: s.index*model.Width + i})
			}
			motes[s] = transpose(pairs)
		case part:
			lowered[s] = motes[s.args[0]][s.index]
		case scatter:
			pairs := transpose([4]Number(args))
			for lane := model.Width - 1; lane >= 0; lane-- { // lane 0 has the last word over the spare ones
				low.record(step{op: storeHalf, from: s.from, index: s.index*model.Width + lane}, pairs[lane%4])
			}
		case abs:
			lowered[s] = args[0].apply(and, low.Constant(allButSign))
		case choose:
			lowered[s] = args[2].apply(blend, args[1], args[0].apply(below, low.Constant(0)))
		default:
			lowered[s] = low.record(step{op: s.op, from: s.from, index: s.index, value: s.value}, args...)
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
	e := emitter{steps: k.lower(), fields: map[string]reg.Register{}, homes: map[*step]operand.Op{}}
	for _, name := range []string{"Count", "Corners", "Rows", "Laws", "Moved", "Before"} {
		e.fields[name] = build.GP64()
		build.MOVQ(work.Field(name).At, e.fields[name])
	}
	build.Label("batch")
	build.DECQ(e.fields["Count"])
	build.JS(operand.LabelRef("done"))
	for e.now = range e.steps {
		e.emit(e.steps[e.now])
	}
	build.ADDQ(operand.U32(k.Corners*rowSize), e.fields["Corners"])
	build.ADDQ(operand.U32(k.Rows()*rowSize), e.fields["Rows"])
	build.ADDQ(operand.U32(model.LawRows*rowSize), e.fields["Laws"])
	build.JMP(operand.LabelRef("batch"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}
