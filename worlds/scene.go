package worlds

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
)

// Scene is a scene that is built in Go. It has the keys of a scene file, and is loaded as
// the text of one, so recordings hold it too. The zero value is an empty scene.
//
// A value is a number, bool, string (such as an expression), [time.Duration] or [geom.Vec3]; [Keys], which
// go in order of name; a slice of values; or a [*geom.Mesh], which stands for the name of a file.
type Scene struct {
	root   branch
	meshes map[string][]byte
	err    error
}

// branch is a value of a scene: a map in the order of adding, a list, or else a scalar's text.
type branch struct {
	keys   []string
	items  []*branch
	isList bool
	text   string
}

// Set gives a value to a path of keys, such as "agents.people.radius". What is new comes after what is there.
// A mistake is returned by Load.
func (s *Scene) Set(path string, value any) {
	if at := s.find(path); at != nil {
		*at = *s.convert(path, value, 0)
	}
}

// Add appends values to the list at a path, such as "timeline" or "agents.people.steer".
func (s *Scene) Add(path string, values ...any) {
	switch at := s.find(path); {
	case at == nil:
	case at.keys != nil || at.text != "":
		s.fail(path, "it is not a list")
	default:
		at.isList = true
		for _, value := range values {
			at.items = append(at.items, s.convert(path, value, 0))
		}
	}
}

// Load returns a world of the scene. Its errors quote the lines of [Scene.String]. Files that it names are read as by [Load].
func (s *Scene) Load(with ...Option) (*World, error) {
	const name = "(scene)"
	if s.err != nil {
		return nil, s.err
	}
	return Load(name, append(slices.Clip(with), func(o *options) {
		files, elsewhere := map[string][]byte{name: []byte(s.String())}, o.open
		maps.Copy(files, s.meshes)
		o.open = func(name string) ([]byte, error) {
			if data, ok := files[name]; ok {
				return data, nil
			}
			return elsewhere(name)
		}
	})...)
}

// String returns the scene as YAML.
func (s *Scene) String() string {
	if s.root.keys == nil {
		return "{}\n"
	}
	return string(s.root.appendTo(nil, "\n")[1:]) + "\n"
}

func (s *Scene) fail(path, format string, args ...any) {
	s.err = errors.Join(s.err, fmt.Errorf("%s: %s", path, fmt.Sprintf(format, args...)))
}

// find returns the branch of a path, and makes the maps that lead there.
func (s *Scene) find(path string) *branch {
	at := &s.root
	for key := range strings.SplitSeq(path, ".") {
		if key == "" || at.isList || at.text != "" {
			s.fail(path, "a path must be keys joined by dots, and lead only through maps")
			return nil
		}
		if !slices.Contains(at.keys, key) {
			at.keys, at.items = append(at.keys, key), append(at.items, new(branch))
		}
		at = at.items[slices.Index(at.keys, key)]
	}
	return at
}

func (s *Scene) convert(path string, value any, depth int) *branch {
	const deepest = 64
	switch value := value.(type) {
	case nil:
		return &branch{text: "null"}
	case string:
		return &branch{text: strconv.Quote(value)}
	case time.Duration:
		return s.convert(path, value.Seconds(), depth)
	case geom.Vec3:
		return s.convert(path, [3]float64{value.X, value.Y, value.Z}, depth)
	case *geom.Mesh:
		return s.convert(path, s.addMesh(cmp.Or(value, new(geom.Mesh))), depth)
	}
	b := new(branch)
	switch v := reflect.ValueOf(value); {
	case depth == deepest:
		s.fail(path, "it holds itself, or is over %d levels deep", deepest)
	case s.err != nil && depth > 0:
	case v.CanFloat() && !geom.Finite(v.Float()):
		s.fail(path, "a number must be finite")
	case v.Kind() == reflect.Bool || v.CanInt() || v.CanUint() || v.CanFloat():
		b.text = scalarText(v)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		b.isList = true
		for i := range v.Len() {
			b.items = append(b.items, s.convert(path, v.Index(i).Interface(), depth+1))
		}
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			b.keys, b.items = append(b.keys, key.String()), append(b.items, s.convert(path, v.MapIndex(key).Interface(), depth+1))
		}
	default:
		s.fail(path, "a scene cannot hold a %T", value)
	}
	return b
}

// scalarText spells a number or a bool, whatever String method its type has.
func scalarText(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	return strconv.FormatBool(v.Bool())
}

// addMesh keeps a mesh as an OBJ file, and returns its name.
func (s *Scene) addMesh(m *geom.Mesh) string {
	var text []byte
	for _, v := range m.Vertices {
		text = fmt.Appendln(text, "v", v.X, v.Y, v.Z)
	}
	element := func(kind string, corners []int32) {
		text = append(text, kind...)
		for _, corner := range corners {
			text = fmt.Append(text, " ", int64(corner)+1)
		}
		text = append(text, '\n')
	}
	for _, face := range m.Faces {
		element("f", face)
	}
	for _, line := range m.Lines {
		element("l", line)
	}
	name := fmt.Sprintf("(mesh %d).obj", len(s.meshes))
	if s.meshes == nil {
		s.meshes = map[string][]byte{}
	}
	s.meshes[name] = text
	return name
}

// appendTo appends what follows a key or a dash. A list of scalars goes on that line, and all else on lines of its own.
func (b *branch) appendTo(out []byte, newLine string) []byte {
	switch {
	case b.text != "":
		return append(append(out, ' '), b.text...)
	case b.isList && !slices.ContainsFunc(b.items, func(item *branch) bool { return item.text == "" }):
		var texts []string
		for _, item := range b.items {
			texts = append(texts, item.text)
		}
		return fmt.Appendf(out, " [%s]", strings.Join(texts, ", "))
	case len(b.items) == 0:
		return append(out, " {}"...)
	}
	for i, item := range b.items {
		lead := "-"
		if !b.isList {
			if lead = b.keys[i]; !doc.IsName(lead) {
				lead = strconv.Quote(lead)
			}
			lead += ":"
		}
		out = item.appendTo(append(append(out, newLine...), lead...), newLine+"  ")
	}
	return out
}
