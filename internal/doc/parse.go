package doc

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/textfile"
)

// Limits on one file.
const (
	MaxBytes   = 8 << 20
	MaxDepth   = 64
	MaxAliased = 100_000 // values that aliases may add
	MaxKeys    = 10_000  // in one map
)

const quoteHint = "inside { } or [ ], an expression with a comma, a bracket or ': ' needs quotes, as does '#f80'"

// Parse returns a file's tree, or nil if it cannot be read.
func Parse(report *diag.Report, name string, data []byte) *Node {
	if len(data) > MaxBytes {
		report.Errorf(diag.Pos{File: name}, "the file is over the limit of %d MiB; long lists of points belong in a CSV file", MaxBytes>>20)
		return nil
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		report.Add(diag.Pos{File: name}, err)
		return nil
	}
	report.Source(name, text)
	p := parser{report: report, file: name, lines: strings.Split(text, "\n")}
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		p.explain(err)
		return nil
	}
	var root *Node
	for _, document := range documents {
		for _, content := range document.Content {
			if n := p.convert(content, 0, false); n.Kind != Null && root != nil {
				report.Errorf(n.Pos, "a second YAML document begins here; a file holds one")
			} else if n.Kind != Null {
				root = n
			}
		}
	}
	if root == nil {
		report.Errorf(diag.Pos{File: name}, "it is empty")
	}
	if p.refused {
		return nil
	}
	return root
}

type parser struct {
	report  *diag.Report
	file    string
	lines   []string
	aliased int
	refused bool // a limit was passed
}

func (p *parser) pos(n *yaml.Node) diag.Pos {
	return diag.Pos{File: p.file, Line: n.Line, Column: n.Column}
}

func (p *parser) line(number int) string {
	if number < 1 || number > len(p.lines) {
		return ""
	}
	return p.lines[number-1]
}

// explain reports a syntax error, with the slip that most often causes it.
func (p *parser) explain(err error) {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		p.report.Errorf(diag.Pos{File: p.file}, "%v", err)
		return
	}
	pos, message := diag.Pos{File: p.file, Line: bad.Mark.Line, Column: bad.Mark.Column}, bad.Message
	line := p.line(pos.Line)
	switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; {
	case strings.Contains(indent, "\t"):
		message += "; YAML is indented with spaces, not tabs"
	case strings.Contains(message, "','"):
		if start := bad.ContextMark; start.Line > 0 && start.Line < pos.Line {
			pos.Line, pos.Column = start.Line, start.Column
		}
		message += "; is a bracket left open? Also, " + quoteHint
	case strings.Contains(line, " ? ") || strings.ContainsAny(line, "[']"):
		message += "; an expression that has ': ', or begins with a bracket or a quote, needs quotes round it all"
	}
	p.report.Errorf(pos, "%s", message)
}

func (p *parser) refuse(at *yaml.Node, format string, limit int) {
	if !p.refused {
		p.report.Errorf(p.pos(at), format, limit)
	}
	p.refused = true
}

func (p *parser) convert(y *yaml.Node, depth int, aliased bool) *Node {
	if aliased {
		if p.aliased++; p.aliased > MaxAliased {
			p.refuse(y, "aliases expand to more than the limit of %d values", MaxAliased)
		}
	}
	if depth > MaxDepth {
		p.refuse(y, "nesting is deeper than the limit of %d levels", MaxDepth)
	}
	n := &Node{Pos: p.pos(y)}
	if p.refused {
		return n
	}
	if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") {
		p.report.Errorf(n.Pos, "YAML reads %s as a tag; write \"not\" for \"!\", or use quotes", y.Tag)
	}
	switch y.Kind {
	case yaml.AliasNode:
		return p.convert(y.Alias, depth+1, true)
	case yaml.ScalarNode:
		if y.Tag != "!!null" {
			n.Kind, n.Text, n.Quoted = Scalar, y.Value, y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
		}
	case yaml.SequenceNode:
		n.Kind = List
		for _, item := range p.rejoin(y, 1) {
			n.adopt(p.convert(item, depth+1, aliased))
		}
	case yaml.MappingNode:
		n.Kind = Map
		p.fill(n, y, depth, aliased)
	}
	return n
}

func (n *Node) adopt(child *Node) {
	child.Parent = n
	n.Items = append(n.Items, child)
}

func (p *parser) fill(n *Node, y *yaml.Node, depth int, aliased bool) {
	if len(y.Content) > 2*MaxKeys {
		p.refuse(y, "this has more than the limit of %d keys", MaxKeys)
		return
	}
	content := p.rejoin(y, 2)
	own, seen := map[string]bool{}, map[string]bool{}
	for pair := range slices.Chunk(content, 2) {
		own[standard(pair[0].Value)] = true
	}
	for pair := range slices.Chunk(content, 2) {
		key, value := pair[0], p.convert(pair[1], depth+1, aliased)
		switch name := standard(key.Value); {
		case key.Kind != yaml.ScalarNode:
			p.report.Errorf(p.pos(key), "a key must be a word; %s", quoteHint)
		case key.Tag == "!!merge":
			for _, merged := range value.Each() {
				if merged.Kind != Map {
					p.report.Errorf(p.pos(key), "<< merges keys and values, not %s", merged.Shown())
					continue
				}
				for _, item := range merged.Items {
					if name := standard(item.Key); !own[name] {
						own[name] = true
						n.adopt(item)
					}
				}
			}
		case seen[name]:
			p.report.Errorf(p.pos(key), "%q is given twice", key.Value)
		default:
			if value.Kind == Null && strings.Contains(p.line(key.Line), ": #") && name == "color" {
				p.report.Errorf(p.pos(key), "# begins a comment, so a colour such as '#f80' needs quotes")
				continue
			}
			seen[name], value.Key, value.KeyPos = true, key.Value, p.pos(key)
			n.adopt(value)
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
		if len(content) == 0 || !unclosed(content[len(content)-1]) || entry[0].Kind != yaml.ScalarNode {
			content = append(content, entry...)
			continue
		}
		whole := *content[len(content)-1]
		p.report.Errorf(p.pos(&whole), "a comma cuts this expression short: %s", quoteHint)
		whole.Value += ", " + entry[0].Value
		content[len(content)-1] = &whole
	}
	return content
}

func unclosed(y *yaml.Node) bool {
	const longest = 4096 // keeps the mending of a hostile list linear
	return y.Kind == yaml.ScalarNode && y.Style == 0 && len(y.Value) < longest &&
		strings.Count(y.Value, "(") > strings.Count(y.Value, ")")
}
