package points

import (
	"fmt"
	"strings"

	"github.com/jostle/jostle/components/geom"
)

// column gathers one column's values: into an axis of a vector, or as numbers or words.
type column struct {
	name      string
	rowLabels bool // the unnamed first column that pandas and R write

	vector *vector
	axis   int

	numbers []float64
	words   []string
	kinds   [kindCount]tally
}

// vector is the position, or a variable made of two or three columns.
type vector struct {
	name        string
	firstColumn int
	has         [3]bool
	values      []geom.Vec3
}

// kind is what a cell holds.
type kind int

const (
	number kind = iota
	word
	notFinite // NaN or infinity, which among words is just a word
	empty
	kindCount
)

// tally counts a column's cells of one kind, and keeps the first to point at.
type tally struct {
	count int
	first cell
}

// store adds a cell of the current row to its column.
func (r *reader) store(c *column, from cell) error {
	row := len(r.lines)
	switch {
	case c.vector != nil:
		value, ok := r.decimals.parse(from)
		if !ok || !geom.Finite(value) {
			return r.notANumber(c, from)
		}
		v := c.vector
		v.values = reach(v.values, row, r.room)
		p := &v.values[row]
		*[3]*float64{&p.X, &p.Y, &p.Z}[c.axis] = value
		return nil
	case c.rowLabels:
		return nil
	case c.name == "" && from.text != "":
		return r.errorAt(from, "this column has no name in the header")
	}

	value, kind := r.classify(from)
	if c.kinds[kind].count++; c.kinds[kind].count == 1 {
		c.kinds[kind].first = from
	}
	if kind == number {
		c.numbers = reach(c.numbers, row, r.room)
		c.numbers[row] = value
	} else if kind != empty || c.words != nil {
		c.words = reach(c.words, row, r.room)
		c.words[row] = from.text
	}
	return nil
}

// reach lengthens values to end at the given row, allocating room for all rows the first time.
func reach[T any](values []T, row, room int) []T {
	if values == nil {
		values = make([]T, 0, room)
	}
	return values[:row+1]
}

func (r *reader) classify(c cell) (float64, kind) {
	if value, ok := r.decimals.parse(c); ok {
		if !geom.Finite(value) {
			return 0, notFinite
		}
		return value, number
	}
	is := strings.EqualFold
	switch unsigned := strings.TrimLeft(c.text, "+-."); {
	case c.text == "":
		return 0, empty
	case is(c.text, "true"):
		return 1, number
	case is(c.text, "false"):
		return 0, number
	case is(unsigned, "nan"), is(unsigned, "inf"), is(unsigned, "infinity"):
		return 0, notFinite
	}
	return 0, word
}

// checkKind refuses a column that is neither all numbers nor all words, and blames the rarer.
func (r *reader) checkKind(c *column) error {
	numbers, words := c.kinds[number], c.kinds[word]
	switch {
	case words.count > numbers.count && numbers.count > 0:
		return r.errorAt(numbers.first, "column %s has the number %s, but words elsewhere, such as %s; it must be all one or the other",
			c.name, excerpt(numbers.first.text), excerpt(words.first.text))
	case words.count > numbers.count:
		return nil
	case words.count > 0:
		return r.notANumber(c, words.first)
	case c.kinds[notFinite].count > 0:
		return r.notANumber(c, c.kinds[notFinite].first)
	case c.kinds[empty].count > 0 && numbers.count > 0:
		return r.notANumber(c, c.kinds[empty].first)
	}
	return nil
}

func (r *reader) notANumber(c *column, bad cell) error {
	switch _, kind := r.classify(bad); kind {
	case empty:
		return r.errorAt(bad, "column %s needs a number, but this cell is empty", c.name)
	case notFinite:
		return r.errorAt(bad, "column %s needs a finite number, not %s", c.name, excerpt(bad.text))
	}
	return r.errorAt(bad, "column %s needs a plain number, not %s", c.name, excerpt(bad.text))
}

// excerpt quotes as much of a text as suits a message.
func excerpt(text string) string { return fmt.Sprintf("%.40q", text) }
