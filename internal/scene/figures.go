package scene

import (
	"path"
	"strings"

	"github.com/jostle/jostle/internal/bvh"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/retarget"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isGLTF(name string) bool { return extension(name) == ".gltf" || extension(name) == ".glb" }

// IsClipFile reports whether a name is that of a file that may hold clips.
func IsClipFile(name string) bool { return isGLTF(name) || extension(name) == ".bvh" }

// Figure returns the character in the file that a node names, or reports why there is none.
func (f *Files) Figure(n *doc.Node) *figure.Figure {
	if n.Kind == doc.Scalar && !isGLTF(n.Text) {
		f.Report.Errorf(n.Pos, "a character is a .gltf or .glb file, not %s", n.Shown())
		return nil
	}
	switch made := f.skeleton(n); {
	case made == nil:
	case len(made.Parts) == 0:
		f.Report.Errorf(n.Pos, `%s has no triangles to be seen; a file of clips alone goes under "clips"`, n.Text)
	case !(made.Height > 0):
		f.Report.Errorf(n.Pos, "%s has nothing above y = 0; a character stands on its origin, with Y up", n.Text)
	default:
		return made
	}
	return nil
}

// Clips returns those in the file that a node names, fitted to a character, or reports why there are none.
func (f *Files) Clips(n *doc.Node, onto *figure.Figure) []figure.Clip {
	from := f.skeleton(n)
	if from == nil {
		return nil
	}
	clips, err := retarget.Clips(from, onto)
	if err != nil {
		f.Report.Errorf(n.Pos, "%s cannot be played: %v", n.Text, err)
	}
	return clips
}

// skeleton reads a glTF or BVH file, once.
func (f *Files) skeleton(n *doc.Node) *figure.Figure {
	name, data, ok := f.Named(n)
	made, known := f.figures[name]
	if known || !ok {
		return made
	}
	var err error
	if isGLTF(name) {
		made, err = gltf.Figure(gltf.Source{Name: name, Data: data, Read: f.Read})
	} else {
		made, err = bvh.Read(name, data)
	}
	if err != nil {
		f.Report.Add(n.Pos, err)
	}
	if f.figures == nil {
		f.figures = map[string]*figure.Figure{}
	}
	f.figures[name] = made
	return made
}
