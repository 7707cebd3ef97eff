package gltf

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

func with(kind string, i int, key string, value any) func(*sample) {
	return func(s *sample) { s.get(kind, i)[key] = value }
}

func at(uri string) func(*sample) {
	return func(s *sample) { s.add("buffers", object{"uri": uri, "byteLength": 36}) }
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	for want, change := range map[string]func(*sample){
		"requires the extension KHR_draco_mesh_compression,": func(s *sample) {
			s.json["extensionsRequired"] = list{"KHR_materials_unlit", "KHR_draco_mesh_compression"}
		},
		"this is glTF 1.0": func(s *sample) { s.json["asset"], s.json["nodes"] = object{"version": "1.0"}, object{} },
		"needs glTF 2.1":   func(s *sample) { s.json["asset"] = object{"version": "2.1", "minVersion": "2.1"} },

		`buffers[0] is at "https://example.invalid/a.bin"`: at("https://example.invalid/a.bin"),
		`buffers[0] is at "//example.invalid/a.bin"`:       at("//example.invalid/a.bin"),
		`buffers[0] is at "%5C%5Cexample.invalid`:          at("%5C%5Cexample.invalid/a.bin"),
		`buffers[0] is at "/a.bin"`:                        at("/a.bin"),
		"buffers[0]: file does not exist":                  at("a.bin"),
		"buffers[0] has a broken data URI":                 at("data:;base64,!!"),
		"buffers[0] is cut short: it has 3 bytes":          at("data:;base64,AAAA"),
		"buffers[0] has no uri":                            at(""),

		"bufferViews[0] ends at byte 2147483683 of buffers[0]":               with("bufferViews", 0, "byteOffset", math.MaxInt32),
		"bufferViews[0] a byteStride of 4":                                   with("bufferViews", 0, "byteStride", 4),
		"accessors[0] ends at byte 12000000 of bufferViews[0], which has 36": with("accessors", 0, "count", 1000000),
		"have 2000000000 vertices, and the limit is":                         with("accessors", 0, "count", 2000000000),
		"accessors.count cannot be the JSON value -1":                        with("accessors", 0, "count", -1),
		"accessors[0] refers to bufferViews[9]":                              with("accessors", 0, "bufferView", 9),
		"accessors[0] has the unknown componentType 5130":                    with("accessors", 0, "componentType", 5130),
		`POSITION is accessors[0], of type "VEC2"`:                           with("accessors", 0, "type", "VEC2"),
		"accessors[0] has no bufferView, and a count of 999999":              func(s *sample) { s.get("accessors", 0)["bufferView"], s.get("accessors", 0)["count"] = nil, 999999 },
		"accessors[0].sparse.indices is out of range: element 0 is 3": func(s *sample) {
			s.get("accessors", 0)["sparse"] = object{"count": 1, "indices": object{"bufferView": s.view([]uint8{3}), "componentType": 5121}, "values": object{"bufferView": 0}}
		},
		"element 2 of accessors[1] has NaN": func(s *sample) { s.set("POSITION", s.floats("VEC3", []float32{8: float32(math.NaN())}...)) },
		"primitives[0].indices is out of range: element 2 of accessors[1] has 3, and there are 3 vertices": func(s *sample) { s.primitive()["indices"] = s.accessor("SCALAR", 5123, []uint16{0, 1, 3}) },
		"has 2 indices":                   func(s *sample) { s.primitive()["indices"] = s.accessor("SCALAR", 5123, []uint16{0, 1}) },
		"has 1 of COLOR_0 for 3 vertices": func(s *sample) { s.set("COLOR_0", s.floats("VEC3", 1, 1, 1)) },

		"nodes[0] refers to meshes[1]":        with("nodes", 0, "mesh", 1),
		"nodes[0] refers to nodes[1]":         with("nodes", 0, "children", list{1}),
		"nodes[0].scale has 2 numbers":        with("nodes", 0, "scale", list{1, 1}),
		"nodes[0] has a rotation of length 0": with("nodes", 0, "rotation", list{0, 0, 0, 0}),
		`nodes[1] ("loop") is its own ancestor: the nodes form a cycle`: func(s *sample) {
			s.add("nodes", object{"name": "loop", "children": list{0, 2}})
			s.add("nodes", object{"children": list{1}})
		},
		"nodes[0] is a child of both nodes[0] and nodes[1]": func(s *sample) {
			s.get("nodes", 0)["children"] = list{0}
			s.add("nodes", object{"children": list{0}})
		},
		"nested more than 1024 deep": func(s *sample) {
			for i := range maxDepth {
				s.add("nodes", object{"children": list{i}})
			}
		},
		"JOINTS_0 is out of range":    func(s *sample) { *s = *rigged(); s.get("skins", 0)["joints"] = list{1} },
		"skins[0] refers to nodes[6]": func(s *sample) { *s = *rigged(); s.get("skins", 0)["joints"] = list{6} },

		"animations[0].samplers[0] has times that go backward": func(s *sample) { s.key(0, "scale", "", []float32{1, 0}, 1, 1, 1, 1, 1, 1) },
		"has 1 times, which need 3 values, not 1":              func(s *sample) { s.key(0, "scale", "CUBICSPLINE", []float32{0}, 1, 1, 1) },
		"animations[0].channels[0] refers to nodes[4]":         func(s *sample) { s.key(4, "scale", "", []float32{0}, 1, 1, 1) },
	} {
		s := triangle()
		change(s)
		_, asMesh := Mesh(s.source())
		_, asFigure := Figure(s.source())
		for _, err := range []error{asMesh, asFigure} {
			if err == nil || !strings.HasPrefix(err.Error(), "in/a.gltf: ") || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		}
	}
}

func TestBrokenContainers(t *testing.T) {
	whole := textured().glb().Data
	for n := range whole {
		if _, err := Figure(Source{"a.glb", whole[:n], noFiles}); err == nil {
			t.Fatalf("%d bytes of %d were read", n, len(whole))
		}
	}
	if _, err := Mesh(Source{"a.gltf", []byte("{\n  \"asset\": ]"), noFiles}); err == nil || !strings.HasPrefix(err.Error(), "a.gltf:2:12: ") {
		t.Error(err)
	}
}

func TestImageThatIsCutShortStopsOnlyACharacter(t *testing.T) {
	s := textured()
	s.get("bufferViews", s.get("images", 0)["bufferView"].(int))["byteLength"] = 50
	must(Mesh(s.source()))
	if _, err := Figure(s.source()); err == nil || !strings.Contains(err.Error(), "images[0] is not a whole PNG") {
		t.Error(err)
	}
}

func TestAnImageThatIsDamagedInItsMiddleIsRefused(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i * i >> 3)
	}
	var asPNG, asJPEG bytes.Buffer
	if err := errors.Join(png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil)); err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{asPNG.Bytes(), asJPEG.Bytes()} {
		for _, damaged := range []bool{false, true} {
			if damaged {
				copy(file[len(file)/2:], "\xff\x01\xff\x01")
			}
			s := textured()
			s.get("images", 0)["bufferView"] = s.view(file)
			if _, err := Figure(s.source()); damaged != (err != nil) || damaged && !strings.Contains(err.Error(), "images[0] is not a whole") {
				t.Errorf("%q, damaged %v: %v", file[:4], damaged, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	animated := rigged()
	animated.key(1, "rotation", "CUBICSPLINE", []float32{1}, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0)
	animated.key(2, "scale", "LINEAR", []float32{0, 1}, 1, 1, 1, 2, 2, 2)
	for _, s := range []*sample{triangle(), animated, textured()} {
		f.Add(s.source().Data)
		f.Add(s.glb().Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		source, infinite := Source{"a", data, noFiles}, func(p geom.Vec3) bool { return !p.Finite() }
		model, asMesh := Mesh(source)
		made, asFigure := Figure(source)
		for _, err := range []error{asMesh, asFigure} {
			if _, located := errors.AsType[*diag.Problem](err); err != nil && !located {
				t.Fatal(err)
			}
		}
		if asMesh == nil && slices.ContainsFunc(cornersOf(model), infinite) {
			t.Fatal("the mesh is not finite")
		}
		if asFigure != nil {
			return
		}
		for i := range made.Clips {
			made.Posed(&made.Clips[i], 0.5)
		}
		if points, _ := skinned(made, nil, 0); slices.ContainsFunc(points, infinite) {
			t.Fatal("the figure is not finite")
		}
	})
}
