package doc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Set puts a value at a dotted path under n, making the maps that lead there.
func (n *Node) Set(path string, value *Node) error {
	steps := strings.Split(path, ".")
	if slices.Contains(steps, "") || len(steps) > MaxDepth {
		return fmt.Errorf("%q is not a path such as agents.people.radius", path)
	}
	for i, step := range steps {
		next := value
		if i < len(steps)-1 {
			next = &Node{Kind: Map, Pos: value.Pos}
		}
		at, err := n.place(step)
		if err != nil {
			return err
		}
		if old := n.Items[at]; old != nil && next != value {
			n = old
			continue
		}
		next.Parent, next.index = n, int32(at)
		if n.Kind == Map {
			next.Key, next.KeyPos = step, value.Pos
		}
		n.Items[at], n = next, next
	}
	return nil
}

// place returns where in Items a step leads. A new key gets a nil there.
func (n *Node) place(step string) (int, error) {
	switch n.Kind {
	case Scalar:
		return 0, fmt.Errorf("%s is %s, which has no %q within it", n.Path(), n.Shown(), step)
	case List:
		at, err := strconv.Atoi(step)
		if err != nil || at < 0 || at >= len(n.Items) {
			return 0, fmt.Errorf("%s is %s, counted from 0, and has no item %q", n.Path(), n.Shown(), step)
		}
		return at, nil
	}
	n.Kind = Map
	if old := n.Get(step); old != nil {
		return slices.Index(n.Items, old), nil
	}
	n.Items = append(n.Items, nil)
	return len(n.Items) - 1, nil
}
