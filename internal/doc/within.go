package doc

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/jostle/jostle/internal/diag"
)

// run is a stretch of a scalar's text that is written as it reads, on one line.
type run struct{ offset, line, column int }

// Within returns the place of a character of a scalar's text.
func (n *Node) Within(offset int) diag.Pos {
	in := run{0, n.Pos.Line, n.Pos.Column}
	if n.Quoted {
		in.column++
	}
	for _, r := range n.runs {
		if r.offset <= offset {
			in = r
		}
	}
	return diag.Pos{File: n.Pos.File, Line: in.line, Column: in.column + offset - in.offset}
}

// runs finds where the text of a scalar lies, if that is not simply where the
// scalar begins: it is folded over lines, has escapes, or follows an anchor.
func (p *parser) runs(y *yaml.Node) []run {
	const longest = 4096 // bounds the work for one scalar
	first := p.line(y.Line)
	block := y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	simple := !block && y.Anchor == "" && !strings.ContainsAny(y.Value, ` '"`)
	if simple || len(first) > longest || len(y.Value) > longest {
		return nil
	}
	at := cursor{parser: p, line: y.Line, column: y.Column - 1, text: []rune(first), patience: 2 * longest}
	if block {
		at.column = len(at.text)
	} else if y.Anchor != "" {
		at.column += len("&") + len(y.Anchor)
	}
	var runs []run
	for offset, char := range []rune(y.Value) {
		if unicode.IsSpace(char) {
			continue
		}
		if !at.pass(char) {
			break
		}
		here := run{offset, at.line, at.column}
		if len(runs) == 0 || !runs[len(runs)-1].reaches(here) {
			runs = append(runs, here)
		}
	}
	return runs
}

func (r run) reaches(to run) bool {
	return r.line == to.line && to.column-r.column == to.offset-r.offset
}

// cursor reads a file a character at a time.
type cursor struct {
	parser       *parser
	line, column int    // of the character that was passed last
	text         []rune // of the line
	patience     int    // how many more lines and characters it may read
}

// pass moves on to the next of a character, and reports whether there is one.
func (c *cursor) pass(char rune) bool {
	for ; c.patience > 0 && c.line <= len(c.parser.lines); c.patience-- {
		if c.column >= len(c.text) {
			c.line++
			next := c.parser.line(c.line)
			c.column, c.text = 0, []rune(next[:min(len(next), c.patience)])
			continue
		}
		c.column++
		if c.text[c.column-1] == char {
			return true
		}
	}
	return false
}
