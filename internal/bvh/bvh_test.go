package bvh

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

const arm = `HIERARCHY
ROOT rig:Upper Arm
{
	OFFSET 5 5 5
	CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
	JOINT Forearm {
		OFFSET 0 0 2
		CHANNELS 1 Yrotation
		End Site
		{
			OFFSET 0 0 1
		}
	}
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0
1 2 3 90 90 0 90
`

func TestRotationsNestInTheOrderOfTheirChannels(t *testing.T) {
	for _, text := range []string{arm, "\uFEFF" + strings.ReplaceAll(arm, "\n", " \r\n\r\n"), strings.NewReplacer("JOINT", "joint", "Frames: ", "FRAMES:", " 90", "\t9e1").Replace(arm)} {
		f, err := Read("clips/wave.bvh", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if clip := f.Clips[0]; clip.Name != "wave" || clip.Duration != 0.5 || f.Bone("rig:Upper Arm") != 0 || f.Bone("Forearm_end") != 2 {
			t.Errorf("%s lasts %g s, on %v", clip.Name, clip.Duration, f.Bones)
		}
		// X takes +Z to -Y, which Z then takes to +X. The forearm points along its +X, which goes to +Y.
		for i, want := range []geom.Vec3{{X: 1, Y: 2, Z: 3}, {X: 3, Y: 2, Z: 3}, {X: 3, Y: 3, Z: 3}} {
			if got := f.Posed(&f.Clips[0], 0.5)[i].At; got.Sub(want).Len() > 1e-6 {
				t.Errorf("%s is at %v, not %v", f.Bones[i].Name, got, want)
			}
		}
	}
}

func TestWhatIsWrongIsLocated(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"HIERARCHY", "<html>", `1:1: expected HIERARCHY, not "<html>"`},
		{"0 0 2", "0 0", `8:3: expected a number within 1e+09 of 0, not "CHANNELS"`},
		{"1 Yrotation", "1 Wrotation", `8:14: "Wrotation" is not a channel`},
		{"\t}\n}", "\t}", `14:1: expected }, not "MOTION"`},
		{"Frames: 2", "Frames: 999999", "20:1: the file ends after 2 frames of 999999"},
		{"Frames: 2", "Frames: 9999999999", "16:9: expected a count of frames up to the limit of 1000000"},
		{"Frames: 2", "Frames: 1", "19:1: there is more after the 1 frames"},
		{"0.5", "0,5", `17:13: "0,5" is not a number; decimals need a point`},
		{"0.5", "0", "17:13: the frame time is 0"},
		{"0 0 0 0 0 0 0", "0 0 0 0 0 0", "18:1: frame 0 has 6 numbers, and the joints have 7 channels"},
		{"1 2 3", "1 NaN 3", "19:3: expected a number"},
		{"End Site", strings.Repeat("JOINT a { OFFSET 0 0 0\n", 5000), "4103:1: there are more than 4096 joints"},
	} {
		if _, err := Read("a.bvh", []byte(strings.Replace(arm, c.from, c.to, 1))); err == nil || !strings.HasPrefix(err.Error(), "a.bvh:"+c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(arm))
	f.Fuzz(func(t *testing.T, data []byte) {
		made, err := Read("a.bvh", data)
		if err != nil {
			return
		}
		for _, bone := range made.Posed(&made.Clips[0], made.Clips[0].Duration/3) {
			if !bone.At.Finite() || math.IsNaN(bone.Turn.W) {
				t.Fatalf("a bone is at %v", bone)
			}
		}
	})
}
