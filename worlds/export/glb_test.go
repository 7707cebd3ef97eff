package export_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/humanoid"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
)

// glbFile is an export as the reader of characters sees it, and the little that that leaves out.
type glbFile struct {
	*figure.Figure
	data  []byte
	Nodes []struct {
		Name   string
		Mesh   int
		Extras struct {
			States []string
			Times  []float64 `json:"state_times"`
		}
	}
	Meshes []struct {
		Primitives []struct{ Targets []map[string]int }
	}
	Materials  []struct{ Name string }
	Animations []struct {
		Channels []struct {
			Sampler int
			Target  struct {
				Node int
				Path string
			}
		}
		Samplers []struct{ Input, Output int }
	}
	Accessors []struct {
		span
		Type   string
		Count  int
		Sparse struct {
			Count           int
			Indices, Values span
		}
	}
	BufferViews []struct{ ByteOffset int }
}

type span struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

func readGLB(t *testing.T, data []byte) *glbFile {
	t.Helper()
	whole, err := gltf.Figure(gltf.Source{Name: "a.glb", Data: data})
	if err != nil {
		t.Fatal(err)
	}
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	f := &glbFile{Figure: whole, data: data[end+8:]}
	if err := json.Unmarshal(data[20:end], f); err != nil {
		t.Fatal(err)
	}
	return f
}

func numbersAt[T any](f *glbFile, at span, count int) []T {
	all := make([]T, count)
	if at.BufferView != nil {
		_, _ = binary.Decode(f.data[f.BufferViews[*at.BufferView].ByteOffset+at.ByteOffset:], binary.LittleEndian, all)
	}
	return all
}

// floats decodes an accessor of fewer than 65,535 elements.
func (f *glbFile) floats(accessor int) []float32 {
	a := f.Accessors[accessor]
	width := map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4}[a.Type]
	all, values := numbersAt[float32](f, a.span, a.Count*width), numbersAt[float32](f, a.Sparse.Values, a.Sparse.Count*width)
	for i, at := range numbersAt[uint16](f, a.Sparse.Indices, a.Sparse.Count) {
		copy(all[int(at)*width:], values[i*width:][:width])
	}
	return all
}

// morphs returns how far a node's targets move each vertex, at the last key up to a time.
func (f *glbFile) morphs(name string, time float64, vertices int) []geom.Vec3 {
	moves, a := make([]geom.Vec3, vertices), f.Animations[0]
	for _, c := range a.Channels {
		if n := f.Nodes[c.Target.Node]; n.Name == name && c.Target.Path == "weights" {
			targets, key := f.Meshes[n.Mesh].Primitives[0].Targets, 0
			for i, at := range f.floats(a.Samplers[c.Sampler].Input) {
				if float64(at) <= time {
					key = i
				}
			}
			if k := slices.Index(f.floats(a.Samplers[c.Sampler].Output)[key*len(targets):][:len(targets)], 1); k >= 0 {
				for v, by := range slices.Collect(slices.Chunk(f.floats(targets[k]["POSITION"]), 3)) {
					moves[v] = geom.Vec3{X: float64(by[0]), Y: float64(by[1]), Z: float64(by[2])}
				}
			}
		}
	}
	return moves
}

// shown returns the vertices of a thing at a time, and how many triangles of it can be seen.
func (f *glbFile) shown(name string, time float64) (vertices []geom.Vec3, triangles int) {
	placed, palette := f.Posed(&f.Clips[0], time), make([]figure.Matrix, len(f.Bones))
	f.Palette(placed, palette)
	for _, p := range f.Parts {
		if p.Name != name && !strings.HasPrefix(p.Name, name+".") || palette[p.Influences[0].Bones[0]].Det() == 0 {
			continue
		}
		moved := f.morphs(p.Name, time, len(p.Vertices))
		for v := range moved {
			moved[v] = moved[v].Add(p.Vertices[v])
		}
		p.Vertices = moved
		p.Skin(palette, moved, nil)
		vertices, triangles = append(vertices, moved...), triangles+len(p.Triangles)
	}
	return vertices, triangles
}

func TestAGLBHasEverythingWhereItWas(t *testing.T) {
	eachWay(t, ".glb", func(t *testing.T, data []byte, moments []moment) {
		f, names := readGLB(t, data), []string{"door", "gate", "sheet", "rope"}
		for _, m := range []moment{moments[0], moments[30]} {
			for name := range m.entities {
				names = append(names, name)
			}
		}
		for frame, m := range moments {
			time := float64(frame) / 30
			placed := f.Posed(&f.Clips[0], time)
			for _, name := range names {
				node := f.Bone(name)
				if there := m.bones[name] != nil || m.corners[name] != nil; there != (placed[node].Scale.X > 0) {
					t.Fatalf("in frame %d, %s has a scale of %v", frame, name, placed[node].Scale)
				}
				if e, there := m.entities[name]; there && placed[node].At.Sub(e.Position).Len() > 0.001 {
					t.Fatalf("in frame %d, %s is at %v, not %v", frame, name, placed[node].At, e.Position)
				}
				for i, want := range m.bones[name] {
					bone := node + slices.IndexFunc(f.Bones[node:], func(b figure.Bone) bool { return b.Name == humanoid.Figure().Bones[i].Name })
					if off := placed[bone].At.Sub(want).Len(); off > 0.004 {
						t.Fatalf("in frame %d, the %s of %s is %.4f m off", frame, f.Bones[bone].Name, name, off)
					}
				}
				if m.corners[name] == nil || frame%3 != 1 {
					continue
				}
				vertices, triangles := f.shown(name, time)
				if off := apart(vertices, m.corners[name]); off > 0.003 || name == "sheet" && triangles != m.faces[name] {
					t.Fatalf("in frame %d, %s is %.4f m off, with %d triangles", frame, name, off, triangles)
				}
			}
		}
		for _, n := range f.Nodes {
			if n.Name != "people.2" {
				continue
			}
			fell := slices.IndexFunc(moments, func(m moment) bool { return m.states[n.Name] == "down" })
			if got := n.Extras; len(got.States) < 3 || !slices.Equal(got.States[:3], []string{"go", "down", "go"}) || math.Abs(got.Times[1]*30-float64(fell)) > 0.01 {
				t.Errorf("one who fell in frame %d has the states %+v", fell, got)
			}
		}
		if !slices.ContainsFunc(f.Materials, func(m struct{ Name string }) bool { return m.Name == "people.2" }) {
			t.Error("one whose colour changes has no material of their own")
		}
	})
}

// skinned returns where an agent's vertices are in the world.
func skinned(frame *worlds.Frame, e *worlds.Entity) (all []geom.Vec3) {
	f := e.Character.Figure
	palette, pose := make([]figure.Matrix, len(f.Bones)), geom.Pose{At: e.Position, Turn: e.Orientation}
	f.Palette(frame.Pose(e, new(worlds.Poser)), palette)
	for _, p := range f.Parts {
		vertices := make([]geom.Vec3, len(p.Vertices))
		p.Skin(palette, vertices, nil)
		for _, v := range vertices {
			all = append(all, pose.Apply(v.Scale(float64(e.Stride.Scale))))
		}
	}
	return all
}

func TestAnAgentKeepsItsSkinFarFromTheOrigin(t *testing.T) {
	for _, file := range []string{"", "Fox.glb", "CesiumMan.gltf", "KayKit_Knight.glb"} {
		t.Run(file, func(t *testing.T) {
			files := scenetest.Files("agents: {a: {spawn: {points: [[9000, 0, -5000]]}, color: '#ff8000', steer: [{wander: {}}]}}")
			var with []worlds.Option
			if file != "" {
				data := corpus.Read(t, "characters/"+file)
				files[file], with = &fstest.MapFile{Data: data}, []worlds.Option{worlds.Set("agents.a.character", "{file: "+file+", height: 1.5}")}
			}
			w := scenetest.Open(t, "scene.yaml", append(with, worlds.FS(files))...)
			f, e := readGLB(t, written(t, w, ".glb", export.Options{}, 20).Bytes()), &w.Frame().Entities[0]
			got, _ := f.shown("a.0", 20./30)
			for v, want := range skinned(w.Frame(), e) {
				if got[v].Sub(want).Len() > 0.006 {
					t.Fatalf("vertex %d is at %v, not %v", v, got[v], want)
				}
			}
			for i, want := range e.Character.Figure.Parts {
				p := f.Parts[i]
				if shade := want.Shade(0, color.RGBA{255, 128, 0, 255}); p.Color != shade || !slices.Equal(p.UVs, want.UVs) {
					t.Errorf("its %s is %v, not %v, or is mapped otherwise", want.Name, p.Color, shade)
				}
				if want.Texture != nil && (p.Texture == nil || !bytes.Equal(p.Texture.Encoded, want.Texture.Encoded)) {
					t.Errorf("its %s has lost its texture", want.Name)
				}
			}
		})
	}
}

const playground = `
	sand:
	  dune: {shape: {plane: [2, 2], cells: [14, 14]}}
	balls:
	  rollers: {surface: dune, spawn: {count: 3}, radius: 0.3, max_speed: 2, dent: {radius: 0.2, depth: 0.05}}
	walkers:
	  pacs: {surface: {box: [2, 2, 2], at: [5, 0, 0]}, spawn: {count: 1}, look: pac}`

func TestSandOutlastsItsMorphTargets(t *testing.T) {
	const ticks = 300
	w := scenetest.Load(t, playground)
	f, frame := readGLB(t, written(t, w, ".glb", export.Options{}, ticks).Bytes()), w.Frame()
	var skin worlds.Skin
	dents := 0
	for _, e := range frame.Entities {
		name, pose := "dune.from_256", geom.Pose{Turn: geom.Quat{W: 1}}
		if !frame.Skin(&e, &skin) || e.Look == worlds.LookBall && !skin.Dented {
			continue
		} else if e.Look == worlds.LookBall {
			name, pose, dents = "rollers."+strconv.Itoa(int(e.ID)), geom.Pose{At: e.Position, Turn: e.Orientation}, dents+1
		}
		var want []geom.Vec3
		for _, v := range skin.Mesh.Vertices {
			want = append(want, pose.Apply(v.Scale(cmp.Or(e.Radius, 1))))
		}
		if got, _ := f.shown(name, ticks/30); apart(got, want) > 0.002 {
			t.Errorf("%s is %.4f m off", name, apart(got, want))
		}
	}
	if dents == 0 {
		t.Error("no ball is dented")
	}
	for _, m := range f.Meshes {
		if targets := len(m.Primitives[0].Targets); targets > 255 {
			t.Errorf("a mesh has %d targets", targets)
		}
	}
}

func TestEveryAndOnlyThinAGLB(t *testing.T) {
	f := readGLB(t, written(t, scenetest.Load(t, fair), ".glb", export.Options{Every: 4, Only: []string{"hikers"}}, 10).Bytes())
	if f.Bone("hikers.3") < 0 || f.Bone("door") < 0 || f.Bone("people") >= 0 || f.Bone("sheet") >= 0 || math.Abs(f.Clips[0].Duration*30-8) > 0.01 {
		t.Errorf("it has %d nodes, for %v s", len(f.Nodes), f.Clips[0].Duration)
	}
}
