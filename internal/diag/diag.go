// Package diag describes what is wrong with a user's file, and where.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in a file. Line and Column count from 1; 0 means unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Problem is one error or warning.
type Problem struct {
	Pos     Pos
	Message string
	Warning bool
	Source  string // the line that Pos is in, if known
}

// Errorf returns an error at a place.
func Errorf(pos Pos, format string, args ...any) *Problem {
	return &Problem{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Error gives "file:line:column: cause", then the source line and a caret.
func (p *Problem) Error() string {
	text := p.Message
	if p.Warning {
		text = "warning: " + text
	}
	if p.Pos.File != "" {
		text = p.Pos.String() + ": " + text
	}
	if p.Source == "" || p.Pos.Column == 0 {
		return text
	}
	return text + excerpt([]rune(p.Source), p.Pos.Column-1)
}

// excerpt shows the part of a line round a column, with a caret under that.
func excerpt(line []rune, column int) string {
	const before, width = 80, 120
	column = min(column, len(line))
	start := max(0, column-before)
	shown := strings.Map(func(r rune) rune {
		if r < ' ' {
			return ' '
		}
		return r
	}, string(line[start:min(len(line), start+width)]))
	return "\n    " + shown + "\n    " + strings.Repeat(" ", column-start) + "^"
}
