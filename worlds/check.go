package worlds

import (
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// stages is a scene for each kind of entity, in which to try a behaviour by itself.
var stages = []string{
	"agents: {it: {}}",
	"walkers: {it: {surface: {plane: [1, 1]}}}",
	"balls: {it: {surface: {plane: [1, 1]}}}",
	"sand: {it: {shape: {plane: [1, 1]}}}",
	"bodies: {it: {shape: {box: [1, 1, 1]}, fracture: {}}}",
	"soft: {it: {type: cloth, shape: {plane: [1, 1]}}}",
	"soft: {_: {type: cloth, shape: {plane: [1, 1]}}}\nconstraints: {it: {type: attach, of: _, to: {sphere: 2}}}",
}

// Check reads a scene or a behaviour, and returns its warnings and all its errors.
// A behaviour is checked by itself, for the kind of entity that it suits best,
// with the names under its "needs" taken on trust.
func Check(name string, with ...Option) (warned []error, err error) {
	fewest := diag.MaxProblems + 1
	for _, stage := range stages {
		l := newLoader(with)
		root, unread := l.root(name)
		if unread != nil {
			return nil, unread
		}
		var lone *doc.Node
		if isBehaviour(name, root) {
			root, lone = doc.Parse(l.report, "", []byte(stage)), root
		}
		w, failed := l.load(root, lone)
		if failed == nil {
			w.Close()
		}
		if failed == nil || lone == nil {
			return warnings(l.report), failed
		}
		if problems, _ := failed.(diag.Problems); len(problems) < fewest {
			fewest, warned, err = len(problems), warnings(l.report), failed
		}
	}
	return warned, err
}

func isBehaviour(name string, root *doc.Node) bool {
	return root.Kind == doc.Map && root.Get("agents") == nil &&
		(strings.Contains(name, ".fsm.") || root.Get("states") != nil || root.Get("transitions") != nil)
}
