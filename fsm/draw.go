package fsm

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/encoding"
	"gonum.org/v1/gonum/graph/encoding/dot"
	"gonum.org/v1/gonum/graph/multi"
)

func (c *Chart) arrows() (arrows []Arrow) {
	name := func(s *State, reserved string) string {
		if s == nil {
			return reserved
		}
		return s.Name
	}
	for _, t := range c.transitions {
		sources := t.from
		if t.fromAny {
			sources = []*State{nil}
		}
		cause := t.cause()
		for _, d := range t.to {
			label := cause
			if d.weight != nil {
				label = strings.TrimSpace(fmt.Sprintf("%s (weight %s)", cause, oneLine(d.weight.Text)))
			}
			for _, from := range sources {
				arrows = append(arrows, Arrow{name(from, anyState), name(d.state, previousState), label, t.number})
			}
		}
	}
	return arrows
}

var (
	mermaidEscapes = strings.NewReplacer(":", "#58;", ";", "#59;", "<", "#lt;", ">", "#gt;", "#", "#35;", "%", "#37;", `"`, "#quot;")
	mermaidWords   = strings.Fields("state note class classdef style scale default click href statediagram root direction")
)

// mermaidID keeps a state's name from being read as one of Mermaid's words.
func mermaidID(name string) string {
	if slices.Contains(mermaidWords, strings.ToLower(name)) {
		return "_" + name + "_"
	}
	return name
}

// Mermaid returns the chart as a Mermaid state diagram.
func (c *Chart) Mermaid() string {
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	writeMermaid(&out, c.root, "    ")
	for _, a := range c.arrows() {
		fmt.Fprintf(&out, "    %s --> %s", mermaidID(a.From), mermaidID(a.To))
		if a.Label != "" {
			out.WriteString(": " + mermaidEscapes.Replace(a.Label))
		}
		out.WriteString("\n")
	}
	return out.String()
}

func writeMermaid(out *strings.Builder, parent *State, indent string) {
	for _, s := range parent.children {
		id := mermaidID(s.Name)
		if id != s.Name {
			fmt.Fprintf(out, "%sstate %q as %s\n", indent, s.Name, id)
		}
		if s.Leaf() {
			fmt.Fprintf(out, "%s%s\n", indent, id)
		} else {
			fmt.Fprintf(out, "%sstate %s {\n", indent, id)
			writeMermaid(out, s, indent+"    ")
			fmt.Fprintf(out, "%s}\n", indent)
		}
		if s.final && !parent.final {
			fmt.Fprintf(out, "%s%s --> [*]\n", indent, id)
		}
	}
	fmt.Fprintf(out, "%s[*] --> %s\n", indent, mermaidID(parent.initial.Name))
}

type attributes []encoding.Attribute

func (a attributes) Attributes() []encoding.Attribute { return a }

type dotNode struct {
	multi.Node
	attributes
	name string
}

func (n dotNode) DOTID() string { return n.name }

type dotLine struct {
	multi.Line
	attributes
}

// DOT returns the chart for Graphviz. A state that holds others is a folder, with a dashed line to each.
func (c *Chart) DOT() (string, error) {
	g, nodes, lines := multi.NewDirectedGraph(), map[string]dotNode{}, int64(0)
	add := func(name, shape string) {
		if _, ok := nodes[name]; !ok {
			nodes[name] = dotNode{multi.Node(len(nodes)), attributes{{Key: "shape", Value: shape}}, name}
			g.AddNode(nodes[name])
		}
	}
	join := func(from, to string, a ...encoding.Attribute) {
		add(from, "plaintext")
		add(to, "plaintext")
		lines++
		g.SetLine(dotLine{multi.Line{F: nodes[from], T: nodes[to], UID: lines}, a})
	}
	const start = "(start)"
	add(start, "point")
	for _, s := range c.States {
		switch {
		case !s.Leaf():
			add(s.Name, "folder")
		case s.final:
			add(s.Name, "doublecircle")
		default:
			add(s.Name, "ellipse")
		}
	}
	join(start, c.root.initial.Name)
	for _, s := range c.States {
		if s.Parent != nil {
			head := "none"
			if s.holds(s.Parent.initial) {
				head = "normal"
			}
			join(s.Parent.Name, s.Name, attributes{{Key: "style", Value: "dashed"}, {Key: "arrowhead", Value: head}}...)
		}
	}
	for _, a := range c.arrows() {
		join(a.From, a.To, encoding.Attribute{Key: "label", Value: " " + a.Label})
	}
	text, err := dot.MarshalMulti(g, "behaviour", "", "    ")
	return string(text) + "\n", err
}
