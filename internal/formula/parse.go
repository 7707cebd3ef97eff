package formula

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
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

// source is an expression as the parser saw it, and the way back from the parser's offsets to the file.
type source struct {
	node   *doc.Node
	text   []rune
	origin []int // for each character of text and for its end, the offset in the node's text
}

func (s *source) pos(offset int) diag.Pos {
	return s.node.Within(s.origin[min(max(offset, 0), len(s.origin)-1)])
}

// closes reports whether a bracket that is open at one node is closed before a later one.
func (s *source) closes(from, to ast.Node) bool {
	depth := 0
	for i := from.Location().From; i < min(to.Location().From, len(s.text)) && depth >= 0; i++ {
		switch s.text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth < 0
}

// tokens matches a quoted name, a word, a number with any word after it, or a
// trap, so that neither of the last two is sought within the first two.
var tokens = sync.OnceValue(func() *regexp.Regexp {
	const number = `[0-9][0-9_]*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?`
	return regexp.MustCompile(`'[^']*'|"[^"]*"|[\pL_][\pL\pN_]*|(` + number + `)( *m?s\b|\pL+)?|//|/\*|\.\.\.|\|\|?`)
})

// traps are what the parser would take in a sense that no author means.
var traps = map[string]string{
	"//":  `there is no operator "//"; write floor(a / b), or begin a comment with #`,
	"/*":  "a comment begins with #",
	"...": "a range has two dots, as in 2s..5s",
	"|":   `there is no operator "|"; write "or"`,
}

// prepare returns a scalar's text as the parser can read it, with each duration
// as a number of seconds. If it cannot, it says where and why.
func prepare(n *doc.Node) (*source, *diag.Problem) {
	src := &source{node: n}
	done, offset := 0, 0 // how much of the node's text is behind, in bytes and in characters
	keep := func(end int) {
		for _, char := range n.Text[done:end] {
			src.text, src.origin = append(src.text, char), append(src.origin, offset)
			offset++
		}
		done = end
	}
	for _, match := range tokens().FindAllStringSubmatchIndex(n.Text, -1) {
		keep(match[0])
		token := n.Text[match[0]:match[1]]
		if why, ok := traps[token]; ok {
			return nil, diag.Errorf(n.Within(offset), "%s", why)
		}
		if match[4] < 0 {
			continue // it has no unit
		}
		digits, unit := n.Text[match[2]:match[3]], strings.TrimSpace(n.Text[match[4]:match[5]])
		if unit != "s" && unit != "ms" {
			return nil, diag.Errorf(n.Within(offset), "%q is not a unit: a duration is 2s or 250ms, and other numbers have none", unit)
		}
		if unit == "ms" {
			digits = thousandth(digits)
		}
		for _, char := range digits {
			src.text, src.origin = append(src.text, char), append(src.origin, offset)
		}
		done, offset = match[1], offset+len(token)
	}
	keep(len(n.Text))
	src.origin = append(src.origin, offset)
	return src, nil
}

// thousandth divides a number as text, so that 250ms is the very same as 0.25.
func thousandth(number string) string {
	digits, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	power, _ := strconv.ParseInt(exponent, 10, 32)
	return fmt.Sprintf("%se%d", digits, power-3)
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
	var tree ast.Node
	src, problem := prepare(n)
	if problem == nil {
		tree, problem = src.parse()
	}
	if problem != nil {
		report.Errorf(problem.Pos, "%s cannot be read: %s", n.Label(), problem.Message)
	}
	return tree, src
}

func (s *source) parse() (ast.Node, *diag.Problem) {
	text, config := string(s.text), conf.CreateNew()
	config.DisableIfOperator = true
	// Claiming every word as our function stops the parser from treating count and the like as its own.
	for _, word := range tokens().FindAllString(text, -1) {
		config.Functions[word] = nil
	}
	tree, err := parser.ParseWithConfig(text, config)
	if bad, ok := errors.AsType[*file.Error](err); ok {
		return nil, diag.Errorf(s.pos(bad.From), "%s", plainly(bad.Message))
	}
	if err != nil {
		return nil, diag.Errorf(s.node.Pos, "%v", err)
	}
	return tree.Node, nil
}

// plainly puts the parser's messages in an author's words.
func plainly(message string) string {
	switch token, found := strings.CutPrefix(message, "unexpected token "); {
	case token == "EOF":
		return "it ends too soon"
	case token == `Operator("=")`:
		return `"=" is not an operator; compare with "=="`
	case strings.HasPrefix(message, "invalid integer literal"):
		return "a whole number this large needs an exponent, as in 1e20"
	case found:
		_, quoted, _ := strings.Cut(token, "(")
		return "unexpected " + strings.TrimSuffix(quoted, ")")
	}
	return message
}
