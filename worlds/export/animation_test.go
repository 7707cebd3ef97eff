package export_test

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/internal/take"
	"github.com/jostle/jostle/internal/take/glb"
	"github.com/jostle/jostle/internal/take/usda"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

// fair has people who walk, fall, leave and arrive; fragments; a cloth that tears; a rope; and doors.
const fair = `
	terrain: {plane: [20, 20], cells: [10, 10], displace: 0.1 * sin(x * 40)}
	shapes:
	  door: {box: [0.2, 1, 1], at: [-6, 0.5, 6], keys: [{time: 0s}, {time: 1s, turn: [0, 90, 0], move: [0, 0.3, 0], scale: 1.5}]}
	  gate: {box: [0.2, 1, 1], at: [6, 0.5, 6]}
	obstacles: [door, gate]
	agents:
	  people:
	    spawn: {points: [[3, 0, 0], [4, 0, 0], [5, 0, 0]]}
	    steer: [{velocity: {value: [0, 0, 1.3]}}]
	    behaviour:
	      states: {go: {}, down: {enter: [ragdoll]}, gone: {enter: [despawn]}}
	      transitions: [{from: go, to: down, after: 0.4s, when: x > 4.5}, {from: go, to: gone, after: 0.5s, when: x < 3.5}]
	  hikers: {spawn: {points: [[-3, 0, -3]]}, character: {foot_ik: true}, steer: [{velocity: {value: [-1, 0, 0]}}]}
	bodies:
	  slab: {shape: {box: [1, 0.3, 1], at: [-4, 1, 3], rotate: [20, 0, 10]}, fracture: {chunks: 2, fragments: 8}}
	soft:
	  sheet:
	    type: cloth
	    shape: {plane: [1, 1], cells: [6, 6], at: [0, 2, 0]}
	    stretch: {stiffness: 4, break: {ratio: 0.25}}
	  rope: {type: string, shape: {line: [[0, 2, 3], [0, 2, 4]], segments: 5}, thickness: 0.03}
	constraints:
	  hem: {type: pin, of: sheet, where: abs(x) > 0.49}
	  knot: {type: pin, of: rope, where: z < 3.01}
	timeline:
	  - {time: 0.5s, spawn: {group: people, points: [[4, 0, -3]]}}
	  - {time: 0.6s, configure: {shapes.gate.enabled: false}}
	  - {time: 0.8s, configure: {shapes.gate.enabled: true}}`

// moment is what a frame held, by the names that things have in a .glb.
type moment struct {
	entities map[string]worlds.Entity
	states   map[string]string
	bones    map[string][]geom.Vec3 // in the world
	corners  map[string][]geom.Vec3 // of bodies, scenery and soft things
	faces    map[string]int         // of soft things
}

func momentOf(f *worlds.Frame) moment {
	m := moment{map[string]worlds.Entity{}, map[string]string{}, map[string][]geom.Vec3{}, map[string][]geom.Vec3{}, map[string]int{}}
	for _, e := range f.Entities {
		name, pose := f.Groups[e.Group].Name+"."+strconv.Itoa(int(e.ID)), geom.Pose{At: e.Position, Turn: e.Orientation}
		if e.Look != worlds.LookPerson && e.Look != worlds.LookBody {
			continue
		}
		if m.entities[name] = e; e.State >= 0 {
			m.states[name] = f.Groups[e.Group].States[e.State].Name
		}
		for _, bone := range f.Pose(&e, new(worlds.Poser)) {
			m.bones[name] = append(m.bones[name], pose.Apply(bone.At.Scale(float64(e.Stride.Scale))))
		}
		for i := 0; e.Model != nil && i < len(e.Model.Mesh.Vertices); i++ {
			m.corners[name] = append(m.corners[name], pose.Apply(e.Model.Mesh.Vertices[i].Sub(e.Model.Centre)))
		}
	}
	for _, s := range f.Scenery {
		place := figure.Rigid(geom.Vec3{}, geom.Quat{W: 1})
		if s.Keyed {
			place = figure.Transform{Pose: s.Pose, Scale: geom.Vec3{X: s.Scale, Y: s.Scale, Z: s.Scale}}
		}
		for _, v := range s.Mesh.Vertices {
			m.corners[s.Name] = append(m.corners[s.Name], place.Apply(v))
		}
	}
	for _, soft := range f.Softs {
		var d worlds.Drape
		f.Drape(soft, &d)
		name := f.Groups[soft.Group].Name
		m.corners[name], m.faces[name] = d.Mesh.Vertices, len(d.Mesh.Faces)
		m.corners[name+".particles"] = backstage.Draped(&d).Positions
	}
	return m
}

type observer func(*worlds.World)

func (o observer) Observe(w *worlds.World) error { o(w); return nil }

// visitFair runs the fair for a second, and then takes it back to tick 10 and on for 5 more.
func visitFair(t *testing.T, w scenetest.World, more ...worlds.Observer) (moments []moment) {
	t.Helper()
	for _, o := range append(more, observer(func(w *worlds.World) { moments = append(moments, momentOf(w.Frame())) })) {
		if err := w.Watch(o); err != nil {
			t.Fatal(err)
		}
	}
	w.Run(10)
	saved := w.Snapshot(nil)
	w.Run(20)
	if err := w.Restore(saved); err != nil {
		t.Fatal(err)
	}
	w.Run(5)
	if len(moments) != 37 || moments[30].faces["sheet"] >= moments[0].faces["sheet"] || moments[30].faces["sheet"] == moments[31].faces["sheet"] {
		t.Fatalf("in %d frames the sheet is not torn and mended", len(moments))
	}
	return moments
}

// eachWay gives a test the export of the fair, as it runs and from its recording.
func eachWay(t *testing.T, extension string, test func(t *testing.T, file []byte, moments []moment)) {
	w, live, tape := scenetest.Load(t, fair), new(bytes.Buffer), new(bytes.Buffer)
	out, err := export.New(extension, live, w.World, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	recorder := record.New(tape)
	moments := visitFair(t, w, out, recorder)
	if err := errors.Join(out.Close(), recorder.Close()); err != nil {
		t.Fatal(err)
	}
	t.Run("live", func(t *testing.T) { test(t, live.Bytes(), moments) })
	t.Run("recorded", func(t *testing.T) {
		recording, err := record.Open(bytes.NewReader(tape.Bytes()), int64(tape.Len()))
		if err != nil {
			t.Fatal(err)
		}
		player, err := recording.Play()
		if err != nil {
			t.Fatal(err)
		}
		file, played := new(bytes.Buffer), []moment(nil)
		out, err := export.New(extension, file, player, export.Options{})
		for ; err == nil; err = player.Step() {
			if played, err = append(played, momentOf(player.Frame())), out.Add(); err != nil {
				break
			}
		}
		if err != io.EOF || out.Close() != nil || len(played) != len(moments) {
			t.Fatal(len(played), err)
		}
		test(t, file.Bytes(), played)
	})
}

// apart returns how far the worst point of either cloud is from the other.
func apart(a, b []geom.Vec3) (worst float64) {
	for _, pair := range [][2][]geom.Vec3{{a, b}, {b, a}} {
		for _, p := range pair[0] {
			nearest := 1e9
			for _, q := range pair[1] {
				nearest = min(nearest, p.Sub(q).Len())
			}
			worst = max(worst, nearest)
		}
	}
	return worst
}

var limits = map[string]*take.Load{".glb": &glb.Limit, ".usda": &usda.Limit}

func limit(t *testing.T, extension string, to take.Load) {
	was := *limits[extension]
	*limits[extension] = to
	t.Cleanup(func() { *limits[extension] = was })
}

const throng = `
	agents:
	  few: {spawn: {count: 2}, steer: [{wander: {}}]}
	  many: {spawn: {count: 60}, character: {foot_ik: true}, steer: [{wander: {}}]}`

func TestWhatARefusalSuggestsFits(t *testing.T) {
	const ticks, room = 200, 6e6
	for extension, room := range map[string]float64{".glb": room / 3, ".usda": room * 1.5} {
		limit(t, extension, take.Load{Bytes: room, Nodes: 1e6})
		_, err := export.New(extension, io.Discard, scenetest.Load(t, throng).World, export.Options{Ticks: ticks})
		if err == nil {
			t.Fatalf("a %s is not refused", extension)
		}
		cures := regexp.MustCompile(`--every (\d+) or --only few would fit`).FindStringSubmatch(err.Error())
		if cures == nil {
			t.Fatalf("a %s is refused with %v", extension, err)
		}
		every, _ := strconv.ParseInt(cures[1], 10, 64)
		for _, options := range []export.Options{{Every: every, Ticks: ticks}, {Only: []string{"few"}, Ticks: ticks}} {
			if size := written(t, scenetest.Load(t, throng), extension, options, ticks).Len(); float64(size) > room {
				t.Errorf("with %+v a %s has %d bytes", options, extension, size)
			}
		}
	}
}

func TestTooManyNodesAreRefused(t *testing.T) {
	limit(t, ".glb", take.Load{Bytes: 1e9, Nodes: 100})
	_, err := export.New(".glb", io.Discard, scenetest.Load(t, throng).World, export.Options{})
	if err == nil || !strings.Contains(err.Error(), "1302 nodes") || !strings.Contains(err.Error(), "; --only few would fit") {
		t.Errorf("it is refused with %v", err)
	}
}

func TestARunThatOutgrowsItsFileLeavesItWhole(t *testing.T) {
	limit(t, ".glb", take.Load{Bytes: 1e9, Nodes: 100})
	w, file := scenetest.Load(t, "{agents: {people: {}}, timeline: [{every: 0.1s, spawn: {group: people, count: 1}}]}"), new(bytes.Buffer)
	out, err := export.New(".glb", file, w.World, export.Options{Ticks: 100})
	if err != nil {
		t.Fatal(err)
	}
	for err = w.Watch(out); err == nil && w.Tick() < 100; {
		err = w.Step()
	}
	if err == nil || !strings.Contains(err.Error(), "whole up to tick") || out.Close() != nil {
		t.Fatalf("it ends with %v", err)
	}
	if got := readGLB(t, file.Bytes()).Clips[0].Duration * 30; got < float64(w.Tick())-0.01 {
		t.Errorf("it has %v of %d ticks", got, w.Tick())
	}
}

func TestProgressReachesTheEnd(t *testing.T) {
	for extension := range limits {
		var done, total int64
		file := written(t, scenetest.Load(t, throng), extension, export.Options{Progress: func(d, t int64) { done, total = d, t }}, 1)
		if done != total || total != int64(file.Len()) {
			t.Errorf("%d of %d bytes are told of a %s of %d", done, total, extension, file.Len())
		}
	}
}

func BenchmarkAnimation(b *testing.B) {
	for extension := range limits {
		b.Run(extension[1:], func(b *testing.B) {
			w := scenetest.Open(b, "plaza")
			out, err := export.New(extension, io.Discard, w.World, export.Options{})
			for err == nil && b.Loop() {
				b.StopTimer()
				w.Run(1)
				b.StartTimer()
				err = out.Add()
			}
			if err != nil || out.Close() != nil {
				b.Fatal(err)
			}
		})
	}
}
