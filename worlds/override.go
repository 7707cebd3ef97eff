package worlds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scene"
)

// override puts the values of Set into a scene's tree.
func (l *loader) override(root *doc.Node) {
	for _, setting := range l.set {
		path, text, _ := strings.Cut(setting, "=")
		path = strings.TrimSpace(path)
		// With no slash in it, this name makes the value's files relative to the working folder.
		at := diag.Pos{File: "--set " + strings.ReplaceAll(path, "/", " ")}
		if strings.HasPrefix(text, "#") {
			text = "'" + text + "'" // a colour, not a comment
		}
		if value := doc.Parse(l.report, at.File, []byte(text)); value != nil {
			if err := l.setPath(root, path, value); err != nil {
				l.report.Add(at, err)
			}
		}
	}
}

func (l *loader) setPath(root *doc.Node, path string, value *doc.Node) error {
	steps := strings.Split(path, ".")
	last, section := steps[len(steps)-1], root.Get(steps[0])
	isForm := slices.Contains(scene.FormKeys(), last)
	// A slip in a name would otherwise make something new, and change nothing that is there.
	withinNamed := len(steps) > 2 && slices.Contains([]string{"agents", "walkers", "balls", "sand", "bodies", "soft", "constraints", "shapes"}, steps[0])
	if (withinNamed || len(steps) == 2 && steps[0] == "vars") && section.Get(steps[1]) == nil {
		return fmt.Errorf("%s has no %q%s", steps[0], steps[1], diag.Suggest(steps[1], section.Keys()))
	}
	if len(steps) > 3 && doc.SameKey(steps[2], "behaviour") {
		l.inlineBehaviour(section.Get(steps[1]))
	}
	if err := root.Set(path, value); err != nil {
		return err
	}
	// A shape has one form, so a new one takes the place of the old, with the keys that went with that.
	others := slices.DeleteFunc(scene.FormKeys(), func(key string) bool { return key == last })
	isOther := func(key string) bool { return slices.Contains(others, key) }
	if shape := value.Parent; isForm && shape.Key != "vars" && slices.ContainsFunc(shape.Keys(), isOther) {
		stale := slices.Concat(others, scene.OptionsOfForms())
		shape.Items = slices.DeleteFunc(shape.Items, func(n *doc.Node) bool {
			return slices.Contains(others, n.Key) || slices.Contains(stale, n.Key) && !strings.HasPrefix(n.Pos.File, "--set ")
		})
	}
	return nil
}

// inlineBehaviour puts a group's behaviour file in place of its name, so that a path can lead into it.
func (l *loader) inlineBehaviour(group *doc.Node) {
	if n := group.Get("behaviour"); n != nil && n.Kind == doc.Scalar {
		if file := l.behaviour(n); file != nil {
			group.Items[slices.Index(group.Items, n)], file.Key, file.KeyPos = file, n.Key, n.KeyPos
		}
	}
}

// behaviour returns the tree of a behaviour, whether a node writes it out or names its file.
func (l *loader) behaviour(n *doc.Node) *doc.Node {
	if n.Kind == doc.Map {
		return n
	}
	if name, data, ok := l.files.Named(n); ok {
		return doc.Parse(l.report, name, data)
	}
	return nil
}
