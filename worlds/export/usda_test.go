package export_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
)

// stage is the values of a .usda that has one to a line, by a path such as /World/people.ids.
type stage map[string][]timed

type timed struct {
	time float64
	text string
}

var (
	primLine   = regexp.MustCompile(`^(?:def|over|class) .*?"(\w+)".* \{$`)
	valueLine  = regexp.MustCompile(`^(?:uniform )?\S+ ([\w:]+)(\.timeSamples)? = (.*?)(?: \([a-z].*\))?$`)
	sampleLine = regexp.MustCompile(`^([\d.]+): (.*),$`)
	numberText = regexp.MustCompile(`-?[\d.]+`)
	quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

func readUSDA(data []byte) stage {
	s, paths := stage{}, []string{""}
	for line := range strings.Lines(string(data)) {
		line, here := strings.TrimSpace(line), paths[len(paths)-1]
		if line == "}" {
			paths = paths[:len(paths)-1]
		} else if m := sampleLine.FindStringSubmatch(line); m != nil {
			time, _ := strconv.ParseFloat(m[1], 64)
			s[here] = append(s[here], timed{time, m[2]})
		} else if m := primLine.FindStringSubmatch(line); m != nil {
			paths = append(paths, here+"/"+m[1])
		} else if m := valueLine.FindStringSubmatch(line); m != nil && m[2] != "" {
			paths = append(paths, here+"."+m[1])
		} else if m != nil {
			s[here+"."+m[1]] = []timed{{0, m[3]}}
		}
	}
	return s
}

// text returns the last value up to a time.
func (s stage) text(path string, time int) (text string) {
	for i, sample := range s[path] {
		if i == 0 || sample.time <= float64(time) {
			text = sample.text
		}
	}
	return text
}

func (s stage) numbers(path string, time int) (all []float64) {
	for _, text := range numberText.FindAllString(s.text(path, time), -1) {
		x, _ := strconv.ParseFloat(text, 64)
		all = append(all, x)
	}
	return all
}

func (s stage) vectors(path string, time int) (all []geom.Vec3) {
	for v := range slices.Chunk(s.numbers(path, time), 3) {
		all = append(all, geom.Vec3{X: v[0], Y: v[1], Z: v[2]})
	}
	return all
}

// transforms returns those of three attributes of a prim.
func (s stage) transforms(prim, at, turn, scale string, time int) (all []figure.Transform) {
	q, scales := s.numbers(prim+"."+turn, time), s.vectors(prim+"."+scale, time)
	for i, p := range s.vectors(prim+"."+at, time) {
		all = append(all, figure.Transform{Pose: geom.Pose{At: p, Turn: geom.Quat{W: q[4*i], X: q[4*i+1], Y: q[4*i+2], Z: q[4*i+3]}.Unit()}, Scale: scales[i]})
	}
	return all
}

func (s stage) xform(prim string, time int) figure.Transform {
	return s.transforms(prim, "xformOp:translate", "xformOp:orient", "xformOp:scale", time)[0]
}

func applied(by figure.Transform, points []geom.Vec3) (all []geom.Vec3) {
	for _, p := range points {
		all = append(all, by.Apply(p))
	}
	return all
}

// checkPoints compares an instancer with a moment, and returns how many points it has.
func (s stage) checkPoints(t *testing.T, group string, frame int, m moment) int {
	prim := "/World/" + group
	places, ids := s.transforms(prim, "positions", "orientations", "scales", frame), s.numbers(prim+".ids", frame)
	states, prototypes := quotedText.FindAllString(s.text(prim+".primvars:state", 0), -1), regexp.MustCompile(`<(.*?)>`).FindAllStringSubmatch(s.text(prim+".prototypes", 0), -1)
	for i, id := range ids {
		name := fmt.Sprint(group, ".", id)
		e, state := m.entities[name], states[int(s.numbers(prim+".primvars:state:indices", frame)[i])]
		if places[i].At.Sub(e.Position).Len() > 1e-4 || places[i].Turn.Forward().Sub(e.Orientation.Forward()).Len() > 1e-3 || state != strconv.Quote(m.states[name]) {
			t.Fatalf("in frame %d, %s is %s at %v, not %s at %v", frame, name, state, places[i], m.states[name], e.Position)
		}
		prototype, rig := prim+"/"+prototypes[int(s.numbers(prim+".protoIndices", frame)[i])][1], fmt.Sprintf("%s_skinned/%s_%v", prim, group, id)
		skeleton := group == "hikers" || m.states[name] == "down"
		if slices.Contains(s.numbers(prim+".invisibleIds", frame), id) != skeleton || (s.text(rig+".visibility", frame) == `"inherited"`) != skeleton {
			t.Fatalf("in frame %d, %s is not seen just once", frame, name)
		}
		got, want, within := applied(places[i], s.vectors(prototype+".points", 0)), m.corners[name], 0.001
		if skeleton {
			bones := s.transforms(rig+"/Animation", "translations", "rotations", "scales", frame)
			e.Character.Figure.Place(bones, bones)
			for _, bone := range bones {
				got = append(got, bone.At)
			}
			got, want, within = applied(s.xform(rig, frame), got), m.bones[name], 0.002
		} else if e.Look == worlds.LookPerson && frame > 20 && frame <= 30 && e.ID < 3 { // its walk has taken over from its idle
			feet := []geom.Vec3{m.bones[name][e.Character.Figure.Bone("left_toes")], m.bones[name][e.Character.Figure.Bone("right_toes")]}
			got = applied(places[i], s.vectors(prototype+"/shoes.points", 0))
			want, within = append(feet, got...), 0.07
		}
		if off := apart(got, want); off > within {
			t.Fatalf("in frame %d, %s is %.4f m off", frame, name, off)
		}
	}
	return len(ids)
}

func TestAUSDAHasEverythingWhereItWas(t *testing.T) {
	eachWay(t, ".usda", func(t *testing.T, data []byte, moments []moment) {
		s := readUSDA(data)
		for frame, m := range moments {
			if got := s.checkPoints(t, "people", frame, m) + s.checkPoints(t, "hikers", frame, m) + s.checkPoints(t, "slab", frame, m); got != len(m.entities) {
				t.Fatalf("frame %d has %d points, not %d", frame, got, len(m.entities))
			}
			for name, got := range map[string][]geom.Vec3{
				"door":           applied(s.xform("/World/Scenery/door", frame), s.vectors("/World/Scenery/door/mesh.points", 0)),
				"sheet":          s.vectors("/World/sheet.points", frame),
				"rope.particles": s.vectors("/World/rope.points", frame),
			} {
				if off := apart(got, m.corners[name]); off > 0.001 {
					t.Fatalf("in frame %d, the %s is %.4f m off", frame, name, off)
				}
			}
			if got := len(s.numbers("/World/sheet.faceVertexCounts", frame)); got != m.faces["sheet"] {
				t.Fatalf("in frame %d, the sheet has %d faces, not %d", frame, got, m.faces["sheet"])
			}
			if got := s.text("/World/Scenery/gate.visibility", frame); (got == `"inherited"`) != (m.corners["gate"] != nil) {
				t.Fatalf("in frame %d, the gate is %s", frame, got)
			}
		}
		if got := s["/World/people_skinned/people_2.xformOp:scale"]; len(got) != 1 {
			t.Errorf("a scale that never changes has %d samples", len(got))
		}
		// USD blends samples, so a colour must be held up to its change.
		if got := s["/World/people.primvars:displayColor"]; len(got) < 3 || got[0].text != got[1].text || got[2].time != got[1].time+1 {
			t.Errorf("the people's colours are %v", got)
		}
	})
}

func TestOneWhoLeavesDoesNotSlideIntoOneWhoComes(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  people:
		    spawn: {points: [[0, 0, 0]]}
		    behaviour: {states: {stay: {}, go: {enter: [despawn]}}, transitions: [{from: stay, to: go, after: 0.2s}]}
		timeline: [{time: 0.2s, spawn: {group: people, points: [[9, 0, 0]]}}]`)
	got := readUSDA(written(t, w, ".usda", export.Options{Every: 5}, 10).Bytes())["/World/people.positions"]
	if want := []timed{{0, "[(0,0,0)]"}, {9.99, "[(0,0,0)]"}, {10, "[(9,0,0)]"}}; !slices.Equal(got, want) {
		t.Errorf("the positions are %v", got)
	}
}

func TestTexturesGoBesideAUSDA(t *testing.T) {
	fox := corpus.Read(t, "characters/Fox.glb")
	files, saved := scenetest.Files("agents: {foxes: {spawn: {count: 2}, character: fox.glb}}"), map[string][]byte{}
	files["fox.glb"] = &fstest.MapFile{Data: fox}
	w := scenetest.Open(t, "scene.yaml", worlds.FS(files))
	s := readUSDA(written(t, w, ".usda", export.Options{Beside: func(name string, data []byte) error { saved[name] = data; return nil }}, 1).Bytes())
	name := strings.Trim(s.text("/World/Materials/foxes_fox/Texture.inputs:file", 0), "@./")
	if want := w.Frame().Entities[0].Character.Figure.Parts[0].Texture.Encoded; len(saved) != 1 || !slices.Equal(saved[name], want) {
		t.Errorf("%d files are saved, and the material names %q", len(saved), name)
	}
}
