package trace

import (
	"bytes"
	"fmt"

	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// Products are rounded by a conversion, so that no target fuses them.
var plainForms = map[op]string{
	add: "(%s + %s)", sub: "(%s - %s)", mul: "float32(%s * %s)", div: "float32(%s / %s)",
	greater: "f32.Greater(%s, %s)", lesser: "f32.Lesser(%s, %s)", sqrt: "f32.Sqrt(%s)", abs: "f32.Abs(%s)",
	choose: "ifNegative(%s, %s, %s)",
}

// WritePlain writes the kernel as a Go function.
func (k *Kernel) WritePlain(out *bytes.Buffer) {
	const longest = 60 // of an expression that is left without a name
	steps, uses, texts := needed(k.steps), map[*step]int{}, map[*step]any{}
	for _, s := range steps {
		for _, a := range s.args {
			uses[a]++
		}
	}
	fmt.Fprintf(out, "\nfunc %sPlain(w *model.Work) {\nfor b := range w.Count {\n", k.Name)
	fmt.Fprintf(out, "corners, rows := (*[%[1]d]model.Corner)(w.Corners[%[1]d*b:]), (*[%[2]d]model.Row)(w.Rows[%[2]d*b:])\n", k.Particles, k.Sides*k.Rows())
	fmt.Fprintln(out, "for lane := range model.Width {")
	for i, s := range steps {
		var args []any
		for _, a := range s.args {
			args = append(args, texts[a])
		}
		text := k.plain(s, args)
		switch {
		case s.op == write || s.op == scatter:
			fmt.Fprintln(out, text)
		case s.op == constant || s.op == part || s.op > part && uses[s] == 1 && len(text) <= longest:
			texts[s] = text
		default:
			texts[s] = fmt.Sprint("v", i)
			fmt.Fprintln(out, texts[s], ":=", text)
		}
	}
	fmt.Fprintln(out, "}\n}\n}")
}

func (k *Kernel) plain(s *step, args []any) string {
	mote, row := fmt.Sprintf("w.%s[corners[%d][lane]/model.MoteSize]", s.from, s.index), fmt.Sprintf("rows[%d][lane]", s.index)
	switch {
	case s.op == constant:
		return fmt.Sprint(s.value)
	case s.op == read && s.from == "Laws":
		return fmt.Sprintf("w.Laws[%d*b+%d][lane]", k.Sides*model.LawRows, s.index)
	case s.op == read:
		return row
	case s.op == gather:
		return mote
	case s.op == part:
		return fmt.Sprint(args[0], ".", []string{"X", "Y", "Z", "PerMass"}[s.index])
	case s.op == write:
		return fmt.Sprint(row, " = ", args[0])
	case s.op == scatter:
		return mote + fmt.Sprintf(".Vec = f32.Vec{X: %s, Y: %s, Z: %s}", args[:3]...)
	}
	return fmt.Sprintf(plainForms[s.op], args...)
}
