package export

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/worlds"
)

// table writes a CSV row for each entity and tick.
type table struct {
	selection
	out    *bufio.Writer
	fields []field
	line   []byte // at first, the header
	begun  bool
}

func newTable(out io.Writer, w worlds.View, chosen selection) (format, error) {
	t := &table{selection: chosen, out: bufio.NewWriterSize(out, 1<<16), line: []byte("tick,id,group,state,x,y,z")}
	have := []string{"id", "group", "state", "x", "y", "z"}
	for _, name := range chosen.Fields {
		if slices.Contains(have, name) {
			continue
		}
		f, err := fieldOf(w, name)
		if err != nil {
			return nil, err
		}
		t.fields, have = append(t.fields, f), append(have, name)
		for _, column := range f.columns {
			t.line = quoted(append(append(t.line, ','), column...), len(t.line)+1)
		}
	}
	return t, nil
}

// isFormula reports whether a spreadsheet would work a cell out, and not show it.
func isFormula(cell []byte) bool {
	if cell = bytes.TrimLeft(cell, " \t\r\n"); len(cell) == 0 || strings.IndexByte("=+-@", cell[0]) < 0 {
		return false
	}
	_, err := strconv.ParseFloat(string(cell), 64)
	return err != nil
}

// quoted puts an apostrophe before the cell that ends a line if it looks like a formula, and puts it
// in quotes if it needs them. Some spreadsheets part cells at semicolons and tabs too.
func quoted(line []byte, start int) []byte {
	if isFormula(line[start:]) {
		line = slices.Insert(line, start, '\'')
	}
	if !bytes.ContainsAny(line[start:], "\",;\t\r\n") {
		return line
	}
	cell := bytes.ReplaceAll(line[start:], []byte(`"`), []byte(`""`))
	return append(append(append(line[:start], '"'), cell...), '"')
}

func (t *table) endLine() error {
	t.line = append(t.line, '\n')
	_, err := t.out.Write(t.line)
	t.line = t.line[:0]
	return err
}

func (t *table) add(w worlds.View) error {
	if !t.begun {
		t.begun = true
		if err := t.endLine(); err != nil {
			return err
		}
	}
	if w.Tick()%max(t.Every, 1) != 0 {
		return nil
	}
	frame := w.Frame()
	for i := range frame.Entities {
		if e := &frame.Entities[i]; t.shown[e.Group] {
			t.row(frame, e)
			if err := t.endLine(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) row(frame *worlds.Frame, e *worlds.Entity) {
	group := &frame.Groups[e.Group]
	line := append(strconv.AppendInt(t.line, frame.Tick, 10), ',')
	line = append(strconv.AppendUint(line, e.ID, 10), ',')
	line = append(quoted(append(line, group.Name...), len(line)), ',')
	if e.State >= 0 {
		line = quoted(append(line, group.States[e.State].Name...), len(line))
	}
	for _, axis := range [...]float64{e.Position.X, e.Position.Y, e.Position.Z} {
		line = numeral.Append(append(line, ','), axis)
	}
	for _, f := range t.fields {
		for column := range f.columns {
			line = quoted(f.append(append(line, ','), frame, e, column), len(line)+1)
		}
	}
	t.line = line
}

func (t *table) Close() error { return t.out.Flush() }
