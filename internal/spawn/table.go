package spawn

import (
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/points"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

// Table is a CSV file of points, made ready for a world.
type Table struct {
	*points.Table
	File string
	refs [][]uint64 // by variable, for a column of words
}

// ReadTable reads a CSV file, and gives a group its further columns as
// variables. A column whose words all name shapes holds shapes.
func (p *Population) ReadTable(file string, data []byte, g *state.Group) (*Table, error) {
	rows, err := points.Read(file, data, state.MaxEntities)
	if err != nil {
		return nil, err
	}
	w, t := p.world, &Table{Table: rows, File: file, refs: make([][]uint64, len(rows.Variables))}
	for i, v := range rows.Variables {
		if !doc.IsName(v.Name) {
			return nil, diag.Errorf(diag.Pos{File: file}, "the column %q cannot be a variable: use letters, digits and _, with no digit first", v.Name)
		}
		of := formula.Number
		switch {
		case v.Vectors != nil:
			of = formula.Vector
		case v.Words == nil:
		case slices.ContainsFunc(v.Words, func(word string) bool { return w.Shape(word) == nil }):
			of = formula.Name
			for _, word := range v.Words {
				t.refs[i] = append(t.refs[i], w.Intern(word))
			}
		default:
			of = formula.Shape
			for _, word := range v.Words {
				t.refs[i] = append(t.refs[i], w.Shape(word).Ref())
			}
		}
		if had := p.Kinds[g.Number].Traits.Declare(v.Name, of).Type(); had != of {
			return nil, diag.Errorf(diag.Pos{File: file}, "the column %q holds %v, but in another file of %s it holds %v", v.Name, of, g.Name, had)
		}
	}
	return t, nil
}

// give gives the context's entity the variables of a row, and returns those. The recipe may be nil.
func (r *Recipe) give(ctx *formula.Context, row int) []*trait.Trait {
	if r == nil {
		return nil
	}
	for i, t := range r.given {
		t.Write(ctx, r.cell(i, row))
	}
	return r.given
}

// cell returns the value of one of the table's variables in a row.
func (r *Recipe) cell(variable, row int) formula.Value {
	if r.table == nil {
		return r.values[variable]
	}
	switch v := &r.table.Variables[variable]; {
	case v.Numbers != nil:
		return formula.Scalar(v.Numbers[row])
	case v.Vectors != nil:
		return formula.Point(v.Vectors[row])
	}
	return formula.Value{Ref: r.table.refs[variable][row]}
}
