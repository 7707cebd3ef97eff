package worlds

import (
	"strings"

	"github.com/jostle/jostle/internal/doc"
)

// Check reads a scene or a behaviour, and returns its warnings and all its errors. A
// behaviour is checked by itself, with the names under its "needs" taken on trust.
func Check(name string, with ...Option) (warned []error, err error) {
	l := newLoader(with)
	root, err := l.root(name)
	if err != nil {
		return nil, err
	}
	var lone *doc.Node
	if isBehaviour(name, root) {
		root, lone = &doc.Node{Kind: doc.Map, Pos: root.Pos}, root
	}
	w, err := l.load(root, lone)
	if err == nil {
		w.Close()
	}
	return warnings(l.report), err
}

func isBehaviour(name string, root *doc.Node) bool {
	return root.Kind == doc.Map && root.Get("agents") == nil &&
		(strings.Contains(name, ".fsm.") || root.Get("states") != nil || root.Get("transitions") != nil)
}
