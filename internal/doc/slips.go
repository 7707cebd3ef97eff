package doc

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/jostle/jostle/internal/diag"
)

// What to tell an author whose value YAML has read as its own syntax.
const (
	quoteHint  = "inside { } or [ ], an expression with a comma, a bracket or ': ' needs quotes, as does '#f80'"
	colourHint = "# begins a comment, so a colour such as '#f80' needs quotes"
)

func bareColour(line string) bool {
	return strings.Contains(line, "color: #") || strings.Contains(line, "colour: #")
}

// explain reports a syntax error, with the slip that most often causes it.
func (p *parser) explain(err error) {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		p.report.Errorf(diag.Pos{File: p.file}, "%v", err)
		return
	}
	pos := diag.Pos{File: p.file, Line: bad.Mark.Line, Column: bad.Mark.Column}
	for i, line := range p.lines[:min(pos.Line, len(p.lines))] {
		if at, why := unseenSlip(line); why != "" {
			column := utf8.RuneCountInString(line[:at]) + 1
			p.report.Errorf(diag.Pos{File: p.file, Line: i + 1, Column: column}, "%s", why)
			return
		}
	}
	line, hint := p.line(pos.Line), ""
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	switch {
	case strings.Contains(indent, "\t"):
		hint = "; YAML is indented with spaces, not tabs"
	case strings.Contains(bad.Message, "','"):
		if start := bad.ContextMark; start.Line > 0 && start.Line < pos.Line {
			pos.Line, pos.Column = start.Line, start.Column
		}
		hint = "; is a bracket left open? Also, " + quoteHint
	case strings.ContainsAny(line, "?[']"):
		hint = "; an expression that has ': ', or begins with a bracket or a quote, needs quotes round it all"
	}
	p.report.Errorf(pos, "%s%s", bad.Message, hint)
}

// unseenSlip finds in a line a slip that YAML trips over only some lines later. It returns where, and why.
func unseenSlip(line string) (at int, why string) {
	code, comment, _ := strings.Cut(line, "#")
	switch {
	case strings.HasPrefix(line, "```"):
		return 0, "this is a Markdown fence, which is no part of the YAML"
	case strings.Contains(code, "\u00a0"):
		return strings.Index(code, "\u00a0"), "this is a no-break space, where YAML needs an ordinary one"
	case bareColour(code+"#") && strings.ContainsAny(comment, "}]"):
		return len(code), colourHint
	}
	return 0, ""
}

// untag reports a "!" that YAML took for a tag, which would drop a negation
// without a word. It puts that back, so that it causes no further errors.
func (p *parser) untag(y *yaml.Node) *yaml.Node {
	tag := y.Tag
	if y.Kind == yaml.ScalarNode && p.loneMarks[p.pos(y)] {
		tag = "!"
	}
	if !strings.HasPrefix(tag, "!") || strings.HasPrefix(tag, "!!") {
		return y
	}
	p.report.Errorf(p.pos(y), `YAML reads %s as a tag; write "not" for "!", or use quotes`, tag)
	mended := *y
	mended.Value = strings.TrimSpace(tag + " " + y.Value)
	return &mended
}

// findLoneMarks notes each "!" that stands by itself, of which the YAML library keeps no trace.
func (p *parser) findLoneMarks() {
	p.loneMarks = map[diag.Pos]bool{}
	for i, line := range p.lines {
		column := 0
		for at := range line {
			column++
			if strings.HasPrefix(line[at:], "! ") {
				p.loneMarks[diag.Pos{File: p.file, Line: i + 1, Column: column}] = true
			}
		}
	}
}

// rejoin reports each expression that a comma cut in pieces, and mends it so
// that the pieces cause no further errors. A list has stride 1, and a map 2.
func (p *parser) rejoin(y *yaml.Node, stride int) (content []*yaml.Node) {
	if y.Style&yaml.FlowStyle == 0 {
		return y.Content
	}
	for entry := range slices.Chunk(y.Content, stride) {
		last := len(content) - 1
		if last < 0 || !unclosed(content[last]) || entry[0].Kind != yaml.ScalarNode {
			content = append(content, entry...)
			continue
		}
		whole := *content[last]
		p.report.Errorf(p.pos(&whole), "a comma cuts this expression short: %s", quoteHint)
		whole.Value += ", " + entry[0].Value
		content[last] = &whole
	}
	return content
}

func unclosed(y *yaml.Node) bool {
	const longest = 4096 // keeps the mending of a hostile list linear
	return y.Kind == yaml.ScalarNode && y.Style == 0 && len(y.Value) < longest &&
		strings.Count(y.Value, "(") > strings.Count(y.Value, ")")
}
