package humanoid

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

func TestItIsAPersonOfFewTriangles(t *testing.T) {
	f := Figure()
	if box := f.Bounds(f.Posed(nil, 0)); math.Abs(f.Height-1.75) > 0.001 || math.Abs(box.Min.Y) > 1e-9 || math.Abs(box.Centre().X) > 1e-9 {
		t.Errorf("it stands in %v", box)
	}
	for most, parts := range map[int][]figure.Part{1500: f.Parts, 150: f.Coarse} {
		triangles := 0
		for _, p := range parts {
			triangles += len(p.Triangles)
			volume := 0.0
			for _, c := range p.Triangles {
				volume += p.Vertices[c[0]].Dot(p.Vertices[c[1]].Cross(p.Vertices[c[2]]))
			}
			if volume <= 0 {
				t.Errorf("%s is inside out", p.Name)
			}
		}
		if t.Log(triangles); triangles > most {
			t.Errorf("%d triangles, of at most %d", triangles, most)
		}
	}
}

// The clips are sampled between their keys too, where a leg that could not reach would show.
func TestWhatTouchesTheGroundIsStill(t *testing.T) {
	f := Figure()
	for _, g := range append([]gait{{name: "idle", seconds: idleSeconds, heelOff: 1, toeOff: 1}}, gaits...) {
		for s, start := range map[side]float64{left: 0, right: 0.5} {
			for _, touch := range []struct {
				bone        int
				point       geom.Vec3
				from, until float64
			}{{foot, heel, 0, g.heelOff}, {toes, joints[toes].at, g.flat, g.toeOff}} {
				swept := geom.Bound()
				for phase := touch.from; phase < touch.until-0.01; phase += 0.003 {
					bone := f.Posed(&f.Clips[f.Clip(g.name)], math.Mod(start+phase, 1)*g.seconds)[s.bone(touch.bone)]
					p := bone.Apply(touch.point.Sub(joints[touch.bone].at))
					swept = swept.Union(geom.Bound(p.Add(xyz(0, -touch.point.Y, g.speed*g.seconds*phase))))
				}
				if swept.Size().Len() > 0.004 || math.Abs(swept.Centre().Y) > 0.002 {
					t.Errorf("%s: %s moves in %.4f", g.name, f.Bones[s.bone(touch.bone)].Name, swept)
				}
			}
		}
	}
}

func TestClipsLoopSmoothlyAboveTheGround(t *testing.T) {
	f := Figure()
	for i := range f.Clips {
		clip := &f.Clips[i]
		before := f.Posed(clip, clip.Duration*0.99)
		for k := range 100 {
			pose := f.Posed(clip, clip.Duration*float64(k)/100)
			if low := f.Bounds(pose).Min.Y; low < -0.006 {
				t.Errorf("%s sinks to %.3f at %d%%", clip.Name, low, k)
			}
			for b := range pose {
				if step := pose[b].At.Sub(before[b].At).Len(); step > 0.05 {
					t.Errorf("%s: %s jumps %.3f at %d%%", clip.Name, f.Bones[b].Name, step, k)
				}
			}
			before = pose
		}
	}
}
