// Package points reads a table of points from a CSV file, as spreadsheets save it.
//
// The header is the first row with columns x and z; whatever is above it is a
// title. Cells are parted by commas, semicolons, tabs or bars, and decimals by a
// point or a comma. A cell that could be read in two ways is an error.
package points

import (
	"math"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/textfile"
)

// Table is the rows of a file. Every slice in it has one entry a row.
type Table struct {
	Positions []geom.Vec3
	Lines     []int32    // where each row begins in the file, from 1
	Variables []Variable // in the order of the columns
}

// Variable is a column other than x, y and z, or the vector made of NAME.x, NAME.y
// and NAME.z. Exactly one of its slices is filled.
type Variable struct {
	Name    string    // in lower case, with _ for spaces
	Numbers []float64 // true is 1 and false is 0
	Vectors []geom.Vec3
	Words   []string // an empty cell is ""
}

// Read parses a file of 1 to maxRows rows. A y that has no column is 0, and a
// column with nothing in it is left out. Errors are of type *diag.Problem.
func Read(name string, data []byte, maxRows int) (*Table, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	r := reader{scanner: scanner{name: name, text: text, line: 1}}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	// A row has a separator for every column, so empty lines cannot inflate this.
	r.room = max(0, min(maxRows, strings.Count(text[r.at:], "\n")+1, len(text)/len(r.columns), math.MaxInt32))
	r.lines = make([]int32, 0, r.room)
	if err := r.readRows(maxRows); err != nil {
		return nil, err
	}
	return r.table()
}

type reader struct {
	scanner
	columns  []column
	position *vector
	decimals decimals
	lines    []int32
	room     int // how many rows to allocate for
}

func (r *reader) readRows(maxRows int) error {
	for r.more() {
		line := r.line
		if err := r.scanRow(); err != nil {
			return err
		}
		if r.rowIsBlank() {
			continue
		}
		if len(r.lines) >= maxRows {
			return r.errorAt(r.row[0], "the file has more than %d rows, which is the limit", maxRows)
		}
		if err := r.checkWidth(); err != nil {
			return err
		}
		for i := range r.columns {
			if err := r.store(&r.columns[i], r.row[i]); err != nil {
				return err
			}
		}
		r.lines = append(r.lines, int32(line))
	}
	if len(r.lines) == 0 {
		return diag.Errorf(diag.Pos{File: r.name}, "there are no rows under the header")
	}
	return nil
}

func (r *reader) checkWidth() error {
	if len(r.row) < len(r.columns) {
		return r.errorAt(r.row[len(r.row)-1], "this row has only %d of the header's %d cells", len(r.row), len(r.columns))
	}
	for _, extra := range r.row[len(r.columns):] {
		if extra.text == "" {
			continue
		}
		hint := ""
		if r.separator == ',' {
			hint = "; decimal commas need semicolons between the cells"
		}
		return r.errorAt(extra, "this row has more cells than the header's %d%s", len(r.columns), hint)
	}
	return nil
}

func (r *reader) table() (*Table, error) {
	if doubtful, found := r.decimals.doubt(r.separator); found {
		return nil, r.errorAt(doubtful, "%s could have a decimal mark or a thousands separator; "+
			"use one decimal mark throughout and no separators, or add a 0 to the decimals", doubtful.text)
	}
	table := &Table{Positions: r.position.values, Lines: r.lines}
	for i := range r.columns {
		switch c := &r.columns[i]; {
		case c.vector == r.position:
		case c.vector != nil:
			if c.vector.firstColumn == i {
				table.Variables = append(table.Variables, Variable{Name: c.vector.name, Vectors: c.vector.values})
			}
		default:
			if err := r.checkKind(c); err != nil {
				return nil, err
			}
			if c.numbers != nil || c.words != nil {
				table.Variables = append(table.Variables, Variable{Name: c.name, Numbers: c.numbers, Words: c.words})
			}
		}
	}
	return table, nil
}
