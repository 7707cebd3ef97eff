package gltf

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestEveryLayoutGivesTheSameTriangle(t *testing.T) {
	normalized := func(component whole, numbers any) func(*sample) {
		return func(s *sample) {
			s.set("POSITION", s.accessor("VEC3", component, numbers))
			s.get("accessors", 1)["normalized"] = true
		}
	}
	indexed := func(component whole, numbers any) func(*sample) {
		return func(s *sample) {
			s.set("POSITION", s.floats("VEC3", 0, 1, 0, 0, 0, 0, 1, 0, 0))
			s.primitive()["indices"] = s.accessor("SCALAR", component, numbers)
		}
	}
	sparse := func(s *sample) object {
		return object{
			"count": 2, "indices": object{"bufferView": s.view([]uint16{9, 1, 2}), "byteOffset": 2, "componentType": 5123},
			"values": object{"bufferView": s.view([]float32{1, 0, 0, 0, 1, 0})},
		}
	}
	for name, change := range map[string]func(*sample){
		"unorm8":  normalized(5121, []uint8{0, 0, 0, 255, 0, 0, 0, 255, 0}),
		"unorm16": normalized(5123, []uint16{0, 0, 0, 65535, 0, 0, 0, 65535, 0}),
		"snorm16": normalized(5122, []int16{0, 0, 0, 32767, 0, 0, 0, 32767, 0}),
		"snorm8, where -128 is -1 too": func(s *sample) {
			normalized(5120, []int8{0, 0, 0, -128, 0, 0, 0, -127, 0})(s)
			s.get("nodes", 0)["rotation"] = list{0, 0, 1, 0}
		},
		"quantized": func(s *sample) {
			s.set("POSITION", s.accessor("VEC3", 5122, []int16{-4, 0, 0, 0, 0, 0, -4, 4, 0}))
			s.get("nodes", 0)["matrix"] = list{0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 0.25, 0, 1, 0, 0, 1}
			s.json["extensionsRequired"] = list{"KHR_mesh_quantization"}
		},
		"interleaved, and short of its last stride": func(s *sample) {
			view := s.view([]float32{9, 0, 0, 0, 9, 9, 1, 0, 0, 9, 9, 0, 1, 0})
			s.get("bufferViews", view)["byteStride"] = 20
			s.get("accessors", 0)["bufferView"], s.get("accessors", 0)["byteOffset"] = view, 4
		},
		"8-bit indices": indexed(5121, []uint8{1, 2, 0}), "16-bit indices": indexed(5123, []uint16{1, 2, 0}), "32-bit indices": indexed(5125, []uint32{1, 2, 0}),
		"sparse over zeros": func(s *sample) {
			delete(s.get("accessors", 0), "bufferView")
			s.get("accessors", 0)["sparse"] = sparse(s)
		},
		"sparse over a view": func(s *sample) {
			s.set("POSITION", s.floats("VEC3", 0, 0, 0, 7, 7, 7, 7, 7, 7))
			s.get("accessors", 1)["sparse"] = sparse(s)
		},
		"morphed by its node's weights": func(s *sample) {
			s.set("POSITION", s.floats("VEC3", 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0))
			s.primitive()["targets"] = list{object{"POSITION": 0}}
			s.get("meshes", 0)["weights"], s.get("nodes", 0)["weights"] = list{1}, list{0.5}
		},
		"the chosen scene": func(s *sample) {
			s.add("scenes", object{"nodes": list{s.add("nodes", object{"mesh": 0, "scale": list{5, 5, 5}})}})
			s.json["scene"] = s.add("scenes", object{"nodes": list{0}})
		},
	} {
		for _, wrap := range []func(*sample) Source{(*sample).source, (*sample).glb} {
			s := triangle()
			change(s)
			expectNear(t, name, cornersOf(must(Mesh(wrap(s)))), corners, 1e-12)
			points, _ := skinned(must(Figure(wrap(s))), nil, 0)
			expectNear(t, name+", as a figure", points, corners, 1e-12)
		}
	}
}

func TestModes(t *testing.T) {
	for mode, want := range map[int]string{
		lines: "[] [[0 1] [2 3]]", lineLoop: "[] [[0 1 2 3 0]]", lineStrip: "[] [[0 1 2 3]]",
		triangleStrip: "[[0 1 2] [1 3 2]] []", triangleFan: "[[1 2 0] [2 3 0]] []",
	} {
		s := triangle()
		s.set("POSITION", s.floats("VEC3", make([]float32, 12)...))
		s.primitive()["mode"] = mode
		if m := must(Mesh(s.source())).Mesh; fmt.Sprint(m.Faces, m.Lines) != want {
			t.Errorf("mode %d gives %v %v, not %s", mode, m.Faces, m.Lines, want)
		}
	}
}

func TestPaintIsFilledInWhereAMeshLacksIt(t *testing.T) {
	s := triangle()
	painted := object{"POSITION": 0, "_HEAT": s.floats("SCALAR", 1, 2, 3), "_Flow": s.floats("VEC2", 1, 2, 3, 4, 5, 6), "COLOR_0": s.floats("VEC3", 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.5)}
	s.add("nodes", object{"mesh": s.add("meshes", object{"primitives": list{object{"attributes": painted}}})})
	s.add("nodes", object{"mesh": 0})
	const want = "map[blue:[1 1 1 0 0 0.5 1 1 1] flow_x:[0 0 0 1 3 5 0 0 0] flow_y:[0 0 0 2 4 6 0 0 0] green:[1 1 1 0 0.5 0 1 1 1] heat:[0 0 0 1 2 3 0 0 0] red:[1 1 1 0.5 0 0 1 1 1]]"
	if got := fmt.Sprint(must(Mesh(s.source())).Paint); got != want {
		t.Error(got)
	}
}

func TestCurvesOfKeys(t *testing.T) {
	for _, c := range []struct {
		curve  string
		values []float32
		want   [3]float64 // at 0.5 s, 1.5 s and 9 s
	}{
		{"STEP", []float32{1, 0, 0, 27, 0, 0}, [3]float64{0, 0, 26}},
		{"LINEAR", []float32{1, 0, 0, 27, 0, 0}, [3]float64{0, 6.5, 26}},
		// The spline through t³, with its slopes, is t³.
		{"CUBICSPLINE", []float32{9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9}, [3]float64{0, 1.5*1.5*1.5 - 1, 26}},
	} {
		s := triangle()
		s.key(0, "translation", c.curve, []float32{1, 3}, c.values...)
		m, f := must(Mesh(s.source())), must(Figure(s.source()))
		for i, time := range []float64{0.5, 1.5, 9} {
			got := []geom.Vec3{m.Pieces[0].Motion.At(time).At, f.Posed(&f.Clips[0], time)[0].At.Sub(m.Mesh.Vertices[0])}
			expectNear(t, c.curve, got, []geom.Vec3{{X: c.want[i]}, {X: c.want[i]}}, 1e-12)
		}
	}
}

func TestSideFilesAreFoundFromTheFilesFolder(t *testing.T) {
	for uri, want := range map[string]string{"a%20b.bin": "in/a b.bin", "../data/100%.bin": "data/100%.bin", `sub\a.bin`: "in/sub/a.bin"} {
		s := triangle()
		s.add("buffers", object{"uri": uri, "byteLength": 36.0})
		source := s.source()
		source.Read = func(name string) ([]byte, error) {
			if name != want {
				t.Errorf("%s is looked for at %s", uri, name)
			}
			return s.data, nil
		}
		expectNear(t, uri, cornersOf(must(Mesh(source))), corners, 0)
	}
}
