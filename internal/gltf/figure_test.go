package gltf

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"pgregory.net/rapid"
)

// Folding scales and mirrors away must leave each point where the nodes' own products put it.
func TestBonesMoveAsTheirNodesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func() float32 { return float32(rapid.IntRange(-8, 8).Draw(t, "x")) / 4 }
		size := func() float32 { return rapid.SampledFrom([]float32{1, 0.25, 3}).Draw(t, "size") }
		sign := func() float32 { return rapid.SampledFrom([]float32{1, -1}).Draw(t, "sign") }
		turn := func() []float32 { return []float32{number(), number(), number(), 0.6} }
		const depth = 4
		s, ends := triangle(), make([][3][]float32, depth) // the last keys, from the mesh up
		for i := range depth {
			if i > 0 {
				s.add("nodes", object{"children": list{i - 1}})
			}
			k, grown, n := size(), size(), s.get("nodes", i)
			scale := []float32{k * sign(), k * sign(), k * sign()}
			if i == 0 {
				scale[1] *= size() // nothing turns under it
			}
			n["translation"], n["rotation"], n["scale"] = []float32{number(), number(), number()}, turn(), scale
			ends[i] = [3][]float32{{number(), number(), number()}, turn(), {grown * scale[0], grown * scale[1], grown * scale[2]}}
			for p, path := range []string{"translation", "rotation", "scale"} {
				s.key(i, path, "LINEAR", []float32{0, 1}, append(slices.Clone(n[path].([]float32)), ends[i][p]...)...)
			}
		}
		want, mirrored := slices.Clone(corners), false
		for _, end := range ends {
			q := geom.Quat{X: float64(end[1][0]), Y: float64(end[1][1]), Z: float64(end[1][2]), W: float64(end[1][3])}.Unit()
			for k, p := range want {
				want[k] = q.Rotate(p.Mul(vec(end[2]))).Add(vec(end[0]))
			}
			mirrored = mirrored != (end[2][0]*end[2][1]*end[2][2] < 0)
		}
		if mirrored {
			want[1], want[2] = want[2], want[1]
		}
		f, all := must(Figure(s.source())), new(figure.Clip)
		for _, clip := range f.Clips {
			all.Tracks = append(all.Tracks, clip.Tracks...)
		}
		within := 1e-5 * (1 + want[0].Len() + want[1].Len() + want[2].Len())
		got, normals := skinned(f, all, 1)
		expectNear(t, "posed", got, want, 10*within)
		expectNear(t, "normal", normals[:1], []geom.Vec3{want[1].Sub(want[0]).Cross(want[2].Sub(want[0])).Unit()}, 1e-4)

		m := must(Mesh(s.source()))
		if moved := m.Pieces[0].Motion; moved != nil {
			at, start := moved.At(1), cornersOf(m)
			expectNear(t, "as a piece", []geom.Vec3{at.Apply(start[0]), at.Apply(start[1]), at.Apply(start[2])}, want, 10*within)
		}
		if slices.ContainsFunc(f.Bones, func(b figure.Bone) bool { return b.Rest.Scale != ones }) {
			t.Fatal("a bone is scaled at rest")
		}
	})
}

// rigged returns the triangle on a skin of five joints, at x = 10, 20 and so on.
func rigged() *sample {
	s := triangle()
	s.get("nodes", 0)["skin"], s.get("nodes", 0)["translation"] = s.add("skins", object{"joints": list{1, 2, 3, 4, 5}}), list{0, 99, 0}
	for i := range 5 {
		s.add("nodes", object{"translation": list{10 * (i + 1), 0, 0}})
	}
	s.set("JOINTS_0", s.accessor("VEC4", 5121, []uint8{0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 2, 3}))
	s.set("WEIGHTS_0", s.floats("VEC4", 0, 0, 0, 0, 1, 3, 0, 0, 0.01, 0.1, 0.1, 0.1))
	s.set("JOINTS_1", s.accessor("VEC4", 5123, []uint16{11: 4}))
	s.set("WEIGHTS_1", s.floats("VEC4", []float32{11: 0.7}...))
	return s
}

func TestSkinsKeepFourWeightsAndTheirOwnBinds(t *testing.T) {
	s, lifted := rigged(), slices.Repeat([]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1}, 5)
	s.add("nodes", object{"mesh": 0, "skin": s.add("skins", object{"joints": list{1, 2, 3, 4, 5}, "inverseBindMatrices": s.floats("MAT4", lifted...)})})
	want := []geom.Vec3{{X: 10}, {X: 18.5}, {X: 44, Y: 1}, {X: 10, Z: 2}, {X: 18.5, Z: 2}, {X: 44, Y: 1, Z: 2}}
	got, _ := skinned(must(Figure(s.source())), nil, 0)
	expectNear(t, "figure", got, want, 1e-5)
	expectNear(t, "mesh", cornersOf(must(Mesh(s.source()))), want, 1e-5)
}

func textured() *sample {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		panic(err)
	}
	s := triangle()
	s.set("TEXCOORD_1", s.floats("VEC2", 0, 0, 1, 0, 0, 1))
	s.set("COLOR_0", s.floats("VEC4", 1, 0, 0, 1, 0, 0.5, 0, 1, 0, 0, 0.002, 1))
	s.add("textures", object{"source": s.add("images", object{"bufferView": s.view(file.Bytes())}), "sampler": s.add("samplers", object{"wrapT": 33648})})
	moved := object{"KHR_texture_transform": object{"offset": list{0, 1}, "rotation": math.Pi / 2, "scale": list{0.5, 0.25}}}
	s.primitive()["material"] = s.add("materials", object{"alphaMode": "MASK", "pbrMetallicRoughness": object{
		"baseColorFactor": list{0.2158605, 1, 0, 0.8}, "baseColorTexture": object{"index": 0, "texCoord": 1, "extensions": moved},
	}})
	return s
}

func TestMaterial(t *testing.T) {
	p := must(Figure(textured().glb())).Parts[0]
	if p.Color != (color.RGBA{128, 255, 0, 255}) || p.Tints[1].G != 188 || p.Tints[2].B != 7 || p.Cutoff != 0.625 {
		t.Errorf("it is %v, tinted %v, and cut off at %g", p.Color, p.Tints, p.Cutoff)
	}
	if p.Texture.MIME != "image/png" || p.Texture.Wrap != [2]figure.Wrap{figure.Repeat, figure.Mirror} || !slices.Equal(p.UVs, [][2]float32{{0, 1}, {p.UVs[1][0], 0.5}, {0.25, 1}}) {
		t.Errorf("its texture is %s, wrapped %v, at %v", p.Texture.MIME, p.Texture.Wrap, p.UVs)
	}
}

// A mesh is placed by the file's matrices, with no folding, so it is a second opinion on the figure.
func TestRealCharacters(t *testing.T) {
	for name, want := range map[string]struct {
		bones, clips int
		last         string
		height       float64
	}{
		"AnimationLibrary_Godot_Standard.gltf": {55, 46, "Walk_Loop", 1.829},
		"KayKit_Knight.glb":                    {57, 76, "Walking_C", 2.467},
		"Fox.glb":                              {26, 3, "Run", 78.907},
		"CesiumMan.gltf":                       {22, 1, "clip0", 1.507},
		"SimpleSkin.gltf":                      {3, 1, "clip0", 2},
		"InterpolationTest.gltf":               {10, 9, "Linear Translation", 7.8},
	} {
		f := must(Figure(shared(t, name)))
		if len(f.Bones) != want.bones || len(f.Clips) != want.clips || f.Clip(want.last) < 0 || math.Abs(f.Height-want.height) > 0.001 {
			t.Errorf("%s has %d bones and %d clips, and is %g tall", name, len(f.Bones), len(f.Clips), f.Height)
		}
		got, _ := skinned(f, &f.Clips[0], 0)
		expectNear(t, name, got, cornersOf(must(Mesh(shared(t, name)))), 1e-4*f.Height)
	}
}

func TestSimpleSkinBendsAQuarterTurnAboutItsMiddle(t *testing.T) {
	f := must(Figure(shared(t, "SimpleSkin.gltf")))
	if box := f.Bounds(f.Posed(&f.Clips[0], 1)); math.Abs(box.Min.X+1)+math.Abs(box.Max.Y-1.5) > 1e-3 {
		t.Errorf("it is in %v", box)
	}
}

func TestTurnedFigureDoesAllThingsTurned(t *testing.T) {
	s, turn := triangle(), geom.Euler(geom.Vec3{X: 1, Y: 2})
	s.get("nodes", 0)["translation"] = list{1, 2, 3}
	s.key(0, "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0, 1, 1, 0, 0, 1)
	s.key(0, "translation", "CUBICSPLINE", []float32{0, 1}, 0, 0, 0, 1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1, 0, 0, 0)
	f := must(Figure(s.source()))
	turned := f.Turned(turn)
	for i := range f.Clips {
		want, _ := skinned(f, &f.Clips[i], 0.3)
		got, _ := skinned(turned, &turned.Clips[i], 0.3)
		expectNear(t, f.Clips[i].Name, got, []geom.Vec3{turn.Rotate(want[0]), turn.Rotate(want[1]), turn.Rotate(want[2])}, 1e-5)
	}
}

func BenchmarkKnight(b *testing.B) {
	source := shared(b, "KayKit_Knight.glb")
	for b.Loop() {
		must(Figure(source))
	}
}
