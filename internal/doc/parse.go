package doc

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/textfile"
)

// Limits on one file.
const (
	MaxBytes   = 8 << 20 // of the file, and again of the text that its aliases add
	MaxDepth   = 64
	MaxAliased = 100_000 // values that aliases may add
	MaxKeys    = 10_000  // in one map
)

// Parse returns a file's tree, or nil if it cannot be read.
func Parse(report *diag.Report, name string, data []byte) *Node {
	whole := diag.Pos{File: name}
	if len(data) > MaxBytes {
		report.Errorf(whole, "the file is over the limit of %d MiB; long lists of points belong in a CSV file", MaxBytes>>20)
		return nil
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		report.Add(whole, err)
		return nil
	}
	report.Source(name, text)
	p := parser{report: report, file: name, lines: strings.Split(text, "\n")}
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		p.explain(err)
		return nil
	}
	p.findLoneMarks()
	root := p.only(documents)
	if p.refused {
		return nil
	}
	if root == nil {
		report.Errorf(whole, "it is empty")
	}
	return root
}

type parser struct {
	report *diag.Report
	file   string
	lines  []string

	loneMarks map[diag.Pos]bool

	aliasedValues, aliasedBytes int
	refused                     bool // a limit was passed
}

// only returns the one document that is not empty, or nil.
func (p *parser) only(documents []yaml.Node) (root *Node) {
	for _, document := range documents {
		for _, content := range document.Content {
			switch n := p.convert(content, 0, false); {
			case n.Kind == Null:
			case root == nil:
				root = n
			default:
				p.report.Errorf(n.Pos, "a second YAML document begins here; a file holds one")
			}
		}
	}
	return root
}

func (p *parser) pos(y *yaml.Node) diag.Pos {
	return diag.Pos{File: p.file, Line: y.Line, Column: y.Column}
}

func (p *parser) line(number int) string {
	if number < 1 || number > len(p.lines) {
		return ""
	}
	return p.lines[number-1]
}

func (p *parser) refuse(at *yaml.Node, format string, limit int) {
	if !p.refused {
		p.report.Errorf(p.pos(at), format, limit)
	}
	p.refused = true
}

// admit counts a value against the limits, and reports whether the file is still within them.
func (p *parser) admit(y *yaml.Node, depth int, aliased bool) bool {
	if aliased {
		p.aliasedValues++
		p.aliasedBytes += len(y.Value)
	}
	switch {
	case p.aliasedValues > MaxAliased:
		p.refuse(y, "aliases expand to more than the limit of %d values", MaxAliased)
	case p.aliasedBytes > MaxBytes:
		p.refuse(y, "aliases expand to more than the limit of %d MiB", MaxBytes>>20)
	case depth > MaxDepth:
		p.refuse(y, "nesting is deeper than the limit of %d levels", MaxDepth)
	case y.Kind == yaml.MappingNode && len(y.Content) > 2*MaxKeys:
		p.refuse(y, "this has more than the limit of %d keys", MaxKeys)
	}
	return !p.refused
}

func (p *parser) convert(y *yaml.Node, depth int, aliased bool) *Node {
	n := &Node{Pos: p.pos(y)}
	if !p.admit(y, depth, aliased) {
		return n
	}
	y = p.untag(y)
	switch y.Kind {
	case yaml.AliasNode:
		return p.convert(y.Alias, depth+1, true)
	case yaml.ScalarNode:
		if y.Tag != "!!null" {
			n.Kind, n.Text = Scalar, y.Value
			n.Quoted = y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
			n.runs = p.runs(y)
		}
	case yaml.SequenceNode:
		n.Kind = List
		for _, item := range p.rejoin(y, 1) {
			n.adopt(p.convert(item, depth+1, aliased))
		}
	case yaml.MappingNode:
		n.Kind = Map
		p.fill(n, p.rejoin(y, 2), depth, aliased)
	}
	return n
}

func (n *Node) adopt(child *Node) {
	child.Parent, child.index = n, int32(len(n.Items))
	n.Items = append(n.Items, child)
}

// fill gives a map its keys and values, which come in turn.
func (p *parser) fill(n *Node, content []*yaml.Node, depth int, aliased bool) {
	own, seen := map[string]bool{}, map[string]bool{}
	for pair := range slices.Chunk(content, 2) {
		own[standard(pair[0].Value)] = true
	}
	for pair := range slices.Chunk(content, 2) {
		key, value := pair[0], p.convert(pair[1], depth+1, aliased)
		switch name := standard(key.Value); {
		case p.refused:
			return
		case key.Kind != yaml.ScalarNode || name == "":
			p.report.Errorf(p.pos(key), "a key must be a word; %s", quoteHint)
		case key.Tag == "!!merge":
			p.merge(n, value, own, p.pos(key))
		case seen[name]:
			p.report.Errorf(p.pos(key), "%q is given twice", key.Value)
		case name == "color" && value.Kind == Null && bareColour(p.line(key.Line)):
			p.report.Errorf(p.pos(key), "%s", colourHint)
		default:
			seen[name], value.Key, value.KeyPos = true, key.Value, p.pos(key)
			n.adopt(value)
		}
	}
}

// merge gives n those keys of a map, or of a list of maps, that are not yet taken.
func (p *parser) merge(n, maps *Node, taken map[string]bool, at diag.Pos) {
	for _, merged := range maps.Each() {
		if merged.Kind != Map {
			p.report.Errorf(at, "<< merges keys and values, not %s", merged.Shown())
			continue
		}
		for _, item := range merged.Items {
			if name := standard(item.Key); !taken[name] {
				taken[name] = true
				n.adopt(item)
			}
		}
	}
}
