package record

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// recorded returns a recording of a scene, and shows each state to a watcher if there is one.
func recorded(t testing.TB, scene string, ticks int, watch func(worlds.View)) []byte {
	var file bytes.Buffer
	w, r := scenetest.Open(t, scene), New(&file)
	for must(t, w.Watch(r)); ; must(t, w.Step()) {
		if watch != nil {
			watch(w.World)
		}
		if w.Tick() == int64(ticks) {
			must(t, r.Close())
			return file.Bytes()
		}
	}
}

// sight is all that can be seen at a tick: what must be kept exactly, and points in the world.
type sight struct {
	facts  []string
	points []geom.Vec3 // to a millimetre
	rough  []geom.Vec3 // to 15 mm: a bone, or a number that is not a length
}

func sightOf(v worlds.View) (s sight) {
	f := v.Frame()
	events := slices.DeleteFunc(slices.Collect(v.Events()), func(e worlds.Event) bool { return e.Kind == worlds.Struck })
	for i := range events {
		events[i].Entity, events[i].At = 0, geom.Vec3{}
	}
	s.facts = []string{fmt.Sprint(f.Tick, f.Time, v.TickRate(), f.Groups, f.Measures), fmt.Sprint(events)}
	for _, shape := range f.Scenery {
		s.facts = append(s.facts, fmt.Sprint(shape.Name, shape.Mesh.Bounds(), len(shape.Mesh.Faces), shape.Color, shape.Pose, shape.Scale))
	}
	for i, surface := range f.Surfaces {
		s.facts, s.points = append(s.facts, fmt.Sprint(surface.Name, surface.Sand, len(surface.Mesh.Faces))), append(s.points, surface.Centres...)
		for _, growth := range f.Pellets(nil, &f.Surfaces[i]) {
			s.rough = append(s.rough, geom.Vec3{X: float64(growth)})
		}
	}
	for _, soft := range f.Softs {
		var drape worlds.Drape
		f.Drape(soft, &drape)
		s.facts, s.points = append(s.facts, fmt.Sprint(soft.Group, len(drape.Mesh.Faces))), append(s.points, backstage.Draped(&drape).Positions...)
	}
	var skin worlds.Skin
	var poser worlds.Poser
	for i := 0; i < len(f.Entities); i += 1 + len(f.Entities)/300 {
		e := &f.Entities[i]
		s.facts = append(s.facts, fmt.Sprint(e.ID, e.Index, e.Look, e.Group, e.State, e.Marked, e.Color, e.Ramp))
		s.points = append(s.points, e.Position, e.Orientation.Rotate(geom.Vec3{X: 0.3, Z: 0.3}), geom.Vec3{X: e.Radius}, e.Normal)
		s.rough = append(s.rough, geom.Vec3{X: float64(e.Hop), Y: float64(e.Level)})
		if e.Look == worlds.LookPerson && f.Act(e).Ragdoll == nil { // whose velocity is its last step
			s.rough = append(s.rough, e.Velocity.Scale(1/v.TickRate()))
		}
		if e.Model != nil {
			s.facts = append(s.facts, fmt.Sprint(e.Model.Mesh.Bounds(), e.Model.Centre, e.Model.Inner))
		}
		if f.Skin(e, &skin) {
			s.facts, s.points = append(s.facts, fmt.Sprint(len(skin.Mesh.Faces), e.Look == worlds.LookBall && skin.Dented)), append(s.points, skin.Mesh.Vertices...)
		}
		for _, bone := range f.Pose(e, &poser) {
			s.rough = append(s.rough, bone.At.Scale(float64(e.Stride.Scale)))
		}
	}
	return s
}

func (s sight) against(want sight) error {
	if len(s.facts) != len(want.facts) || len(s.points) != len(want.points) || len(s.rough) != len(want.rough) {
		return fmt.Errorf("it has %d, %d and %d things, not %d, %d and %d", len(s.facts), len(s.points), len(s.rough), len(want.facts), len(want.points), len(want.rough))
	}
	for i, fact := range s.facts {
		if fact != want.facts[i] {
			return fmt.Errorf("it has %s, not %s", fact, want.facts[i])
		}
	}
	for within, lists := range map[float64][2][]geom.Vec3{0.001: {s.points, want.points}, 0.015: {s.rough, want.rough}} {
		for i, p := range lists[0] {
			if !(p.Sub(lists[1][i]).Len() <= within) {
				return fmt.Errorf("point %d is at %v, not within %g of %v", i, p, within, lists[1][i])
			}
		}
	}
	return nil
}

func TestTheTrackShowsWhatTheWorldDid(t *testing.T) {
	runs := map[string]int{"testdata/sampler.yaml": 2*keyFrames + 10}
	for _, scene := range worlds.BuiltIns() {
		runs[scene.Name] = 45
	}
	for scene, ticks := range runs {
		t.Run(scene, func(t *testing.T) {
			t.Parallel()
			want := map[int64]sight{}
			data := recorded(t, scene, ticks, func(v worlds.View) {
				if ticks > keyFrames || v.Tick()%15 == 0 {
					want[v.Tick()] = sightOf(v)
				}
			})
			p, err := mustOpen(t, data).Play()
			must(t, err)
			for _, frame := range rand.New(rand.NewPCG(1, 2)).Perm(ticks + 1) {
				if want, ok := want[int64(frame)]; ok {
					must(t, p.Goto(int64(frame)))
					if err := sightOf(p).against(want); err != nil {
						t.Fatalf("at tick %d, %v", frame, err)
					}
				}
			}
		})
	}
}

func TestAPlayerFollowsRestores(t *testing.T) {
	data, _ := eventful(t, 7)
	r := mustOpen(t, data)
	var ticks []int64
	p, err := r.Play()
	for ; err == nil; err = p.Step() {
		ticks = append(ticks, p.Tick())
	}
	if want := []int64{7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 0, 11, 12, 13, 14}; err != io.EOF || !slices.Equal(ticks, want) {
		t.Errorf("the ticks go %v, and end with %v", ticks, err)
	}
	if frame, err := r.Find(3); frame != 8 || err != nil {
		t.Errorf("tick 3 is at frame %d, with %v", frame, err)
	}
	if _, err := r.Find(6); err == nil {
		t.Error("a tick that never was has a frame")
	}
}

func TestEveryTurnSurvivesFlattening(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		q := geom.Quat{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64(), W: random.NormFloat64()}.Unit()
		if got := unflatten(flatten(&q, 1)); math.Abs(got.X*q.X+got.Y*q.Y+got.Z*q.Z+got.W*q.W) < 1-1e-12 {
			t.Fatalf("%v came back as %v", q, got)
		}
	}
}
