package trace

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/avx"
)

var allButSign = math.Float32frombits(1<<31 - 1)

var registers = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7, reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// emitter writes instructions. When the registers run out, it gives up the one that is next needed last (Belady 1966).
type emitter struct {
	steps   []*step
	now     int
	fields  map[string]reg.Register
	held    [len(registers)]*step
	targets [lanes]operand.Mem
	spills  []*step              // what is in each place on the stack
	homes   map[*step]operand.Op // where a number is in memory, if it is
}

func (e *emitter) emit(s *step) {
	switch row := (operand.Mem{Base: e.fields[s.from], Disp: 4 * s.index}); s.op {
	case constant:
		e.homes[s] = avx.Constant(s.value).Op
	case read:
		e.homes[s] = row
	case write:
		build.VMOVUPS(e.loaded(s.args[0]), row)
	case loadPair:
		pair := e.claim(s, e.now+1)
		build.VMOVUPS(e.mote(s, 0), pair.AsX())
		build.VINSERTF128(operand.U8(1), e.mote(s, 4), pair, pair)
	case storeHalf:
		lane := s.index % lanes
		for later := 0; lane == lanes-1 && later < lanes; later++ {
			e.targets[later] = e.mote(s, later-lane) // all before the first store, which a load may have to wait for
		}
		if pair := e.loaded(s.args[0]); lane < 4 {
			build.VMOVUPS(pair.AsX(), e.targets[lane])
		} else {
			build.VEXTRACTF128(operand.U8(1), pair, e.targets[lane])
		}
	default:
		operands := make([]operand.Op, len(s.args))
		for i, a := range s.args {
			if operands[i] = e.homes[a]; i != 1 || slices.Contains(e.held[:], a) { // only the second may be in memory
				operands[i] = e.loaded(a)
			}
		}
		slices.Reverse(operands)
		instructions[s.op](append(operands, e.claim(s, e.now+1))...)
	}
}

// mote returns the place of the one in a step's lane, or in a later lane.
func (e *emitter) mote(s *step, later int) operand.Mem {
	offset := build.GP64()
	build.MOVL(operand.Mem{Base: e.fields["Corners"], Disp: 4 * (s.index + later)}, offset.As32())
	return operand.Mem{Base: e.fields[s.from], Index: offset, Scale: 1}
}

func (e *emitter) loaded(s *step) reg.VecPhysical {
	if i := slices.Index(e.held[:], s); i >= 0 {
		return registers[i]
	}
	register := e.claim(s, e.now)
	build.VMOVUPS(e.homes[s], register)
	return register
}

// claim gives a number the register that the steps from one on can best spare.
func (e *emitter) claim(s *step, from int) reg.VecPhysical {
	best, longest := 0, -1
	for i, held := range e.held {
		wait := e.wait(held, from)
		if wait < 0 {
			e.held[i] = s
			return registers[i]
		}
		if wait > longest {
			best, longest = i, wait
		}
	}
	if old := e.held[best]; e.homes[old] == nil {
		e.homes[old] = e.spill(old)
		build.VMOVUPS(registers[best], e.homes[old])
	}
	e.held[best] = s
	return registers[best]
}

// wait returns how many steps after one a number is next needed, or -1 if it never is.
func (e *emitter) wait(s *step, from int) int {
	return slices.IndexFunc(e.steps[from:], func(later *step) bool { return slices.Contains(later.args, s) })
}

// spill returns a place on the stack for a number.
func (e *emitter) spill(s *step) operand.Mem {
	i := slices.IndexFunc(e.spills, func(old *step) bool { return e.wait(old, e.now) < 0 })
	if i < 0 {
		i, e.spills = len(e.spills), append(e.spills, nil)
	}
	e.spills[i] = s
	return operand.Mem{Base: e.fields["stack"], Disp: i * registerSize}
}
