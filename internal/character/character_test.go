package character

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/random"
)

// measured returns the character in a file, with some of its clips.
func measured(t *testing.T, name string, clips ...string) *Character {
	path := corpus.Path(t, "characters/"+name)
	f, err := gltf.Figure(gltf.Source{Name: path, Data: corpus.Read(t, "characters/"+name), Read: os.ReadFile})
	if err != nil {
		t.Fatal(err)
	}
	spec := Spec{Idle: None, Walk: None, Run: None, Head: None}
	for _, clip := range clips {
		spec.Plays = append(spec.Plays, Play{Name: clip, Clip: f.Clip(clip)})
	}
	c, err := New(Forward(f), spec)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The humanoid's clips are made from these speeds, and from a landing of the left heel at the start.
func TestGaitSpeedsAreMeasured(t *testing.T) {
	for play, want := range []float64{0, 1.34, 3.5} {
		m := Default().Move(play)
		if math.Abs(m.Speed-want) > 0.025*want || m.Strides != min(play, 1) || m.Way.Z < 0.999 || math.Abs(math.Remainder(m.PhaseAt(Stride{}, 0), 1)) > 0.04 {
			t.Errorf("%s goes at %.3f toward %.2f, in %d strides from the phase %.2f", m.Name, m.Speed, m.Way, m.Strides, m.PhaseAt(Stride{}, 0))
		}
	}
}

func TestGaitsAreToldFromOtherClips(t *testing.T) {
	clips := []string{"Walking_A", "Walking_Backwards", "Running_Strafe_Left", "Idle", "Cheer", "Hit_A", "Lie_Idle", "T-Pose"}
	ways := []geom.Vec2{{Z: 1}, {Z: -1}, {X: 0.87, Z: 0.5}}
	c := measured(t, "KayKit_Knight.glb", clips...)
	for i := range clips {
		if m := c.Move(i); m.Retimed() != (i < len(ways)) || i < len(ways) && m.Way.Sub(ways[i]).Len() > 0.05 {
			t.Errorf("%s has %d strides toward %.2f", m.Name, m.Strides, m.Way)
		}
	}
	if fox := measured(t, "Fox.glb", "Survey", "Walk", "Run"); fox.Move(0).Speed != 0 || !(fox.Move(1).Speed > 0 && fox.Move(2).Speed > 1.3*fox.Move(1).Speed) {
		t.Errorf("the fox goes at %g, %g and %g", fox.Move(0).Speed, fox.Move(1).Speed, fox.Move(2).Speed)
	}
}

func TestLimbsAreFoundByShape(t *testing.T) {
	for name, want := range map[string]string{
		"KayKit_Knight.glb": "hips spine head upperleg.l lowerleg.l foot.l upperleg.r lowerleg.r foot.r upperarm.l lowerarm.l upperarm.r lowerarm.r",
		"AnimationLibrary_Godot_Standard.gltf": "DEF-hips DEF-spine.002 DEF-head DEF-thigh.L DEF-shin.L DEF-foot.L DEF-thigh.R DEF-shin.R DEF-foot.R " +
			"DEF-upper_arm.L DEF-forearm.L DEF-upper_arm.R DEF-forearm.R",
		"Fox.glb": "b_Hip_01 b_Spine01_02 b_Head_05 b_LeftUpperArm_09 b_LeftForeArm_010 b_LeftHand_011 b_RightUpperArm_06 b_RightForeArm_07 b_RightHand_08 " +
			"b_LeftLeg01_015 b_LeftLeg02_016 b_LeftFoot02_018 b_RightLeg01_019 b_RightLeg02_020 b_RightFoot02_022",
	} {
		c, got := measured(t, name), []string(nil)
		for _, l := range c.Limbs() {
			got = append(got, c.Figure.Bones[l.Bone].Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has the limbs %s", name, got)
		}
	}
}

func TestAFigureIsTurnedToFaceForward(t *testing.T) {
	f := Default().Figure
	for quarters := range 4 {
		got := Forward(f.Turned(geom.AxisAngle(geom.Vec3{Y: 1}, float64(quarters)*math.Pi/2))).Posed(nil, 0)
		if toes := f.Bone("left_toes"); got[toes].At.Sub(f.Posed(nil, 0)[toes].At).Len() > 1e-6 {
			t.Errorf("after %d quarters, the left toes are at %.3f", quarters, got[toes].At)
		}
	}
}

func TestLegsReachTheirTargetsAndKeepTheirLengths(t *testing.T) {
	c, draws, scratch := Default(), uint64(0), new(Poser)
	draw := func(low, high float64) float64 { draws++; return random.Key(1).With(draws).Between(low, high) }
	for range 2000 {
		footing := Footing{Rise: float32(draw(-0.1, 0.2)), Lean: Narrow(geom.Euler(geom.Vec3{X: draw(-0.2, 0.2)}))}
		for i, side := range []float64{1, -1} {
			sole := geom.Vec3{X: side * draw(0, 0.25), Y: draw(-0.25, 0.25), Z: draw(-0.35, 0.35)}
			footing.Feet[i] = Foot{Sole: f32.Narrow(sole), Turn: Narrow(geom.Euler(geom.Vec3{X: draw(-0.5, 0.5), Y: draw(-0.5, 0.5)})), Planted: float32(draw(0, 1))}
		}
		act := Act{Stride: Stride{Count: uint64(draw(0, OneStride)), Pace: float32(draw(0, 4))}, Footing: &footing}
		pose := c.Pose(&act, draw(0, 9), scratch)
		for i, leg := range c.Legs() {
			thigh, shin := pose[leg.Knee].At.Sub(pose[leg.Hip].At), pose[leg.Ankle].At.Sub(pose[leg.Knee].At)
			miss, stretch := leg.Sole(pose).Sub(footing.Feet[i].Sole.Wide()).Len(), math.Abs(thigh.Len()+shin.Len()-leg.Reach)
			if miss > 1e-5 || stretch > 1e-6 || thigh.Cross(shin).X < 0 {
				t.Fatalf("for %+v, leg %d misses by %g, is stretched by %g and bends about %.3f", footing, i, miss, stretch, thigh.Cross(shin))
			}
		}
	}
}

func TestACharacterIsRebuiltFromItsExportedFields(t *testing.T) {
	c, act := Default(), Act{Stride: Stride{Count: OneStride / 3, Pace: 2.1}}
	again := &Character{Figure: c.Figure, Spec: c.Spec}
	if err := again.Check(); err != nil {
		t.Fatal(err)
	}
	scratch := new(Poser)
	want := slices.Clone(c.Pose(&act, 1, scratch))
	if !slices.Equal(again.Pose(&act, 1, scratch), want) || testing.AllocsPerRun(3, func() { c.Pose(&act, 1, scratch) }) > 0 {
		t.Error("it poses differently, or allocates")
	}
	for _, spec := range []Spec{{Plays: []Play{{Clip: 99}}}, {Walk: 1}, {Plays: c.Spec.Plays, Head: 99}, {Plays: c.Spec.Plays, Legs: []Joints{{1, 2, 99}, {}}}} {
		if _, err := New(c.Figure, spec); err == nil {
			t.Errorf("%+v is accepted", spec)
		}
	}
}
