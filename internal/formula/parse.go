package formula

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// Limits on one expression.
const (
	MaxLength = 2000 // characters
	MaxTerms  = 2000 // names, numbers and operators, with its triggers written out
)

// source is an expression's text, and the way back from the parser's offsets to the file.
type source struct {
	node   *doc.Node
	origin []int // for each character that was parsed, its offset in the node's text
}

func (s *source) pos(offset int) diag.Pos {
	return s.node.Within(s.origin[min(max(offset, 0), len(s.origin)-1)])
}

// tokens matches a quoted name, a word or a number with its unit, so that a unit is never sought within the first two.
var tokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`'[^']*'|"[^"]*"|[\pL_][\pL\pN_]*|[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?(m?s\b)?`)
})

// withoutUnits turns 3s into 3 and 250ms into 250e-3, which the parser can read.
func withoutUnits(text string) (plain string, origin []int) {
	var out strings.Builder
	done, offset := 0, 0
	keep := func(end int) {
		out.WriteString(text[done:end])
		for range utf8.RuneCountInString(text[done:end]) {
			origin, offset = append(origin, offset), offset+1
		}
	}
	for _, match := range tokens().FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[2], match[3]; start >= 0 {
			if keep(start); text[start] == 'm' {
				out.WriteString("e-3")
				origin = append(origin, offset, offset, offset)
			}
			done, offset = end, offset+end-start
		}
	}
	keep(len(text))
	return out.String(), append(origin, offset)
}

// parse returns a scalar's tree, or reports why it has none.
func parse(report *diag.Report, n *doc.Node) (ast.Node, *source) {
	if utf8.RuneCountInString(n.Text) > MaxLength {
		report.Errorf(n.Pos, "%s is longer than the limit of %d characters", n.Label(), MaxLength)
		return nil, nil
	}
	if word := strings.ToLower(strings.TrimLeft(n.Text, "+-")); word == ".nan" || word == ".inf" {
		report.Errorf(n.Pos, "%s must be a finite number, not %s", n.Label(), n.Text)
		return nil, nil
	}
	text, origin := withoutUnits(n.Text)
	src := &source{n, origin}
	// Claiming every word as our function stops the parser from treating count and the like as its own.
	config := conf.CreateNew()
	config.DisableIfOperator = true
	for _, word := range tokens().FindAllString(text, -1) {
		config.Functions[word] = nil
	}
	tree, err := parser.ParseWithConfig(text, config)
	if err == nil {
		return tree.Node, src
	}
	pos, message := n.Pos, err.Error()
	if bad, ok := errors.AsType[*file.Error](err); ok {
		pos, message = src.pos(bad.From), plainly(bad.Message)
	}
	report.Errorf(pos, "%s cannot be read: %s", n.Label(), message)
	return nil, nil
}

// plainly puts the parser's messages in an author's words.
func plainly(message string) string {
	switch token, found := strings.CutPrefix(message, "unexpected token "); {
	case token == "EOF":
		return "it ends too soon"
	case token == `Operator("=")`:
		return `"=" is not an operator; compare with "=="`
	case found:
		_, quoted, _ := strings.Cut(token, "(")
		return "unexpected " + strings.TrimSuffix(quoted, ")")
	}
	return message
}
