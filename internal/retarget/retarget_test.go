package retarget

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bvh"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/humanoid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shared(t *testing.T, name string) *figure.Figure {
	name, data := corpus.Path(t, "characters/"+name), corpus.Read(t, "characters/"+name)
	if strings.HasSuffix(name, ".bvh") {
		return must(bvh.Read(name, data))
	}
	return must(gltf.Figure(gltf.Source{Name: name, Data: data, Read: os.ReadFile}))
}

// inCentimetres returns the built-in person with Z up, other names, and no skin.
func inCentimetres() *figure.Figure {
	f := humanoid.Figure().Turned(geom.Euler(geom.Vec3{X: math.Pi / 2, Z: math.Pi / 2}))
	names := strings.NewReplacer("left_", "Bip01 L ", "right_", "rig:Right", "foot", "Ankle", "hand", "Wrist")
	for i := range f.Bones {
		f.Bones[i].Name, f.Bones[i].Rest.At = names.Replace(f.Bones[i].Name), f.Bones[i].Rest.At.Scale(100)
	}
	for _, clip := range f.Clips {
		move := clip.Tracks[slices.IndexFunc(clip.Tracks, func(t figure.Track) bool { return t.Property == figure.Move })]
		for k := range move.Values {
			move.Values[k] *= 100
		}
	}
	return &figure.Figure{Bones: f.Bones, Clips: f.Clips}
}

func TestUnitsAxesAndNamesMakeNoDifference(t *testing.T) {
	f := humanoid.Figure()
	for _, from := range []*figure.Figure{f, inCentimetres()} {
		for i, clip := range must(Clips(from, f)) {
			for time := 0.0; time < clip.Duration; time += 0.07 {
				want := f.Posed(&f.Clips[i], time)
				for b, got := range f.Posed(&clip, time) {
					// A clip is moved to start over the origin, which idle does not quite.
					if apart := got.At.Sub(want[b].At); math.Abs(apart.Y) > 0.02 || apart.Len() > 0.03 || got.Turn.Forward().Dot(want[b].Turn.Forward()) < 0.999 {
						t.Fatalf("%s at %.2f s: %s is at %v, not %v", clip.Name, time, f.Bones[b].Name, got.Pose, want[b].Pose)
					}
				}
			}
		}
	}
}

func TestCapturedWalkFitsEveryBiped(t *testing.T) {
	capture := shared(t, "cmu_02_01_walk.bvh")
	source := survey(capture)
	for _, f := range []*figure.Figure{humanoid.Figure(), shared(t, "KayKit_Knight.glb").Without("1H_Sword", "2H_Sword", "1H_Sword_Offhand"), shared(t, "AnimationLibrary_Godot_Standard.gltf")} {
		clip, target := &must(Clips(capture, f))[0], survey(f)
		for time := 0.0; time < clip.Duration; time += 0.1 {
			led, pose := capture.Posed(&capture.Clips[0], time), f.Posed(clip, time)
			limbs := slices.Concat(target.legs[:], target.arms[:])
			for i, leader := range slices.Concat(source.legs[:], source.arms[:]) {
				for k := range 2 {
					got, want := pose[limbs[i][k+1]].At.Sub(pose[limbs[i][k]].At), led[leader[k+1]].At.Sub(led[leader[k]].At)
					if got.Unit().Dot(want.Unit()) < math.Cos(3*geom.Degree) {
						t.Fatalf("at %.1f s, %s points along %v, not %v", time, f.Bones[limbs[i][k]].Name, got.Unit(), want.Unit())
					}
				}
			}
			if low := f.Bounds(pose).Min.Y / f.Height; math.Abs(low) > 0.035 {
				t.Errorf("at %.1f s, the one with %s is %.3f of its height off the ground", time, f.Bones[target.legs[0][2]].Name, low)
			}
		}
		went := target.pelvis(f.Posed(clip, clip.Duration)).Scale(1 / target.legLength())
		if math.Abs(went.X) > 0.05 || math.Abs(went.Z-4.3) > 0.2 {
			t.Errorf("it ends %.2f legs from the origin", went)
		}
	}
}

func TestFourLegsTakeOnlyTheirOwnRigsClips(t *testing.T) {
	fox := shared(t, "Fox.glb")
	if clips := must(Clips(fox, fox)); !slices.Equal(fox.Posed(&clips[2], 0.4), fox.Posed(&fox.Clips[2], 0.4)) {
		t.Error("its own run has changed")
	}
	for want, onto := range map[string]*figure.Figure{"stands on two legs": fox, "the character has no two hands and feet": shared(t, "SimpleSkin.gltf")} {
		if _, err := Clips(humanoid.Figure(), onto); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// person has the old names, in which a hip is a thigh and a shoulder an upper arm.
const person = `HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Yrotation
 JOINT LeftHip { OFFSET 1 0 0 CHANNELS 1 Xrotation JOINT LeftKnee { OFFSET 0 -4 0 JOINT LeftAnkle { OFFSET 0 -4 0 End Site { OFFSET 0 -1 1 }}}}
 JOINT RightHip { OFFSET -1 0 0 JOINT RightKnee { OFFSET 0 -4 0 JOINT RightAnkle { OFFSET 0 -4 0 }}}
 JOINT Chest { OFFSET 0 3 0 JOINT Head { OFFSET 0 3 0 }
  JOINT LeftShoulder { OFFSET 2 2 0 JOINT LeftElbow { OFFSET 3 0 0 JOINT LeftWrist { OFFSET 3 0 0 }}}
  JOINT RightShoulder { OFFSET -2 2 0 JOINT RightElbow { OFFSET -3 0 0 JOINT RightWrist { OFFSET -3 0 0 }}}}}
MOTION
Frames: 2
Frame Time: 1
50 9 50 90 0
58 9 50 90 -90
`

func TestClipStartsOverTheOriginAndGoesAhead(t *testing.T) {
	f := humanoid.Figure()
	pose := f.Posed(&must(Clips(must(bvh.Read("a", []byte(person))), f))[0], 1)
	// It has gone a leg's length, and holds its left leg out in front and its arms to the sides.
	for name, want := range map[string]geom.Vec3{"hips": {Y: 0.96, Z: 0.84}, "left_foot": {X: 0.086, Y: 0.92, Z: 1.68}, "right_hand": {X: -0.7, Y: 1.395, Z: 0.83}} {
		if got := pose[f.Bone(name)].At; got.Sub(want).Len() > 0.01 {
			t.Errorf("%s is at %.3f, not %v", name, got, want)
		}
	}
}

func FuzzCapture(f *testing.F) {
	f.Add(person)
	f.Fuzz(func(t *testing.T, text string) {
		from, err := bvh.Read("a", []byte(text))
		if err != nil {
			return
		}
		clips, _ := Clips(from, humanoid.Figure())
		for _, clip := range clips {
			for _, track := range clip.Tracks {
				if slices.ContainsFunc(track.Values, func(x float32) bool { return !geom.Finite(float64(x)) }) {
					t.Fatalf("bone %d has %v", track.Bone, track.Values)
				}
			}
		}
	})
}
