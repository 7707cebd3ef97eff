package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"os"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/figure"
)

type (
	object = map[string]any
	list   = []any
)

// sample is a file being written.
type sample struct {
	json object
	data []byte
}

func (s *sample) add(kind string, o object) int {
	all, _ := s.json[kind].(list)
	s.json[kind] = append(all, o)
	return len(all)
}

func (s *sample) get(kind string, i int) object { return s.json[kind].(list)[i].(object) }

func (s *sample) primitive() object { return s.get("meshes", 0)["primitives"].(list)[0].(object) }

func (s *sample) set(attribute string, accessor int) {
	s.primitive()["attributes"].(object)[attribute] = accessor
}

func (s *sample) view(numbers any) int {
	start := len(s.data)
	s.data = must(binary.Append(s.data, binary.LittleEndian, numbers))
	return s.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(s.data) - start})
}

func (s *sample) accessor(kind string, component whole, numbers any) int {
	count := binary.Size(numbers) / components[component].size / widths[kind]
	return s.add("accessors", object{"bufferView": s.view(numbers), "componentType": component, "type": kind, "count": count})
}

func (s *sample) floats(kind string, numbers ...float32) int { return s.accessor(kind, 5126, numbers) }

// key adds an animation of one channel.
func (s *sample) key(node int, path, curve string, times []float32, values ...float32) {
	kind := map[bool]string{false: "VEC3", true: "VEC4"}[path == "rotation"]
	s.add("animations", object{
		"channels": list{object{"sampler": 0, "target": object{"node": node, "path": path}}},
		"samplers": list{object{"input": s.floats("SCALAR", times...), "output": s.floats(kind, values...), "interpolation": curve}},
	})
}

var corners = []geom.Vec3{{}, {X: 1}, {Y: 1}}

// triangle returns a file of one node, with a triangle that faces +Z.
func triangle() *sample {
	s := &sample{json: object{"asset": object{"version": "2.0"}}}
	s.add("meshes", object{"primitives": list{object{"attributes": object{"POSITION": s.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)}}}})
	s.add("nodes", object{"mesh": 0})
	return s
}

func noFiles(string) ([]byte, error) { return nil, fs.ErrNotExist }

func (s *sample) source() Source {
	if s.json["buffers"] == nil {
		s.add("buffers", object{"byteLength": len(s.data), "uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(s.data)})
	}
	return Source{"in/a.gltf", must(json.Marshal(s.json)), noFiles}
}

func (s *sample) glb() Source {
	s.json["buffers"] = list{object{"byteLength": len(s.data)}}
	var chunks []byte
	for i, body := range [][]byte{s.source().Data, s.data} {
		body = append(body, bytes.Repeat([]byte{' '}, -len(body)&3)...)
		chunks = append(append(binary.LittleEndian.AppendUint32(chunks, uint32(len(body))), []string{"JSON", "BIN\x00"}[i]...), body...)
	}
	return Source{"a.glb", append(binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(12+len(chunks))), chunks...), noFiles}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shared(t testing.TB, name string) Source {
	name = "characters/" + name
	return Source{corpus.Path(t, name), corpus.Read(t, name), os.ReadFile}
}

// skinned returns the corners of a figure's triangles in a pose, and their normals.
func skinned(f *figure.Figure, clip *figure.Clip, time float64) (points, normals []geom.Vec3) {
	palette := make([]figure.Matrix, len(f.Bones))
	f.Palette(f.Posed(clip, time), palette)
	for _, p := range f.Parts {
		v, n := make([]geom.Vec3, len(p.Vertices)), make([]geom.Vec3, len(p.Vertices))
		p.Skin(palette, v, n)
		points, normals = append(points, byCorner(v, p.Triangles)...), append(normals, byCorner(n, p.Triangles)...)
	}
	return points, normals
}

func cornersOf(m *Model) (points []geom.Vec3) {
	for _, face := range m.Mesh.Faces {
		points = append(points, m.Mesh.Vertices[face[0]], m.Mesh.Vertices[face[1]], m.Mesh.Vertices[face[2]])
	}
	return points
}

func expectNear(t interface{ Fatalf(string, ...any) }, what string, got, want []geom.Vec3, within float64) {
	if len(got) != len(want) {
		t.Fatalf("%s: %d points, not %d", what, len(got), len(want))
	}
	for i := range got {
		if !(got[i].Sub(want[i]).Len() <= within) {
			t.Fatalf("%s: point %d is %v, not %v", what, i, got[i], want[i])
		}
	}
}
