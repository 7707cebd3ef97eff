package raster

import (
	"image"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestFirstFrameHoldsEverythingAndFillsThePicture(t *testing.T) {
	s := plaza()
	s.Figures = s.Figures[:50]
	for _, size := range []image.Point{{160, 90}, {60, 100}, {200, 30}} {
		r := NewRenderer(size.X, size.Y)
		r.Draw(s)
		span := emptyExtent
		for p := range join(propPoints(r.set.instances), castPoints(s.Figures, nil, -farthest)) {
			if !r.camera.sees(p) {
				t.Fatalf("%v is out of a picture of %v", p, size)
			}
			at := r.camera.project(p).Scale(1. / subsamples)
			span.add(at.X/float64(size.X), at.Y/float64(size.Y))
		}
		if taken := max(span.right-span.left, span.bottom-span.top); taken < 0.9 {
			t.Errorf("the scene takes %.2f of a picture of %v", taken, size)
		}
	}
}

func TestSmallCrowdOnHugeGroundIsFramedAlone(t *testing.T) {
	for side, whole := range map[float64]bool{80: true, 2000: false} {
		r := NewRenderer(160, 90)
		r.Draw(&Scene{Props: []Prop{terrain(side, 8, flat)}, Figures: people(20, 15, flat)})
		if r.camera.sees(geom.Vec3{X: side / 2, Z: side / 2}) != whole || !r.camera.sees(geom.Vec3{X: 7, Z: 7}) {
			t.Errorf("on %g m of ground the camera is %.0f m away", side, r.camera.distance)
		}
	}
}

func TestCameraDrawsBackRarelyAndLosesNobody(t *testing.T) {
	r, s := NewRenderer(64, 36), &Scene{Floor: true, Figures: people(10, 10, flat)}
	r.Draw(s)
	moves := 0
	for frame := range 300 {
		before := r.camera
		for i := range s.Figures {
			f := &s.Figures[i]
			f.Position = f.Position.Add(f.Orientation.Forward().Scale(0.1))
		}
		r.Draw(s)
		if r.camera != before {
			moves++
		}
		for _, f := range s.Figures {
			if !r.camera.sees(f.Position) || r.camera.axes != before.axes {
				t.Fatalf("frame %d: the camera turned, or lost %v", frame, f.Position)
			}
		}
	}
	if moves < 1 || moves > 6 {
		t.Errorf("the camera moved %d times while the crowd grew sevenfold", moves)
	}
}

func TestCameraLetsTheFallenGo(t *testing.T) {
	r, s := NewRenderer(64, 36), &Scene{Props: []Prop{terrain(10, 1, flat)}, Figures: people(2, 5, flat)}
	r.Draw(s)
	before := r.camera
	s.Figures[0].Position.Y = -400
	if r.Draw(s); r.camera != before {
		t.Error("the camera followed a figure off the world")
	}
}

func TestEmptyFramesDoNotFixTheCamera(t *testing.T) {
	late, prompt, s := NewRenderer(64, 36), NewRenderer(64, 36), &Scene{Floor: true, Figures: people(5, 3, flat)}
	late.Draw(&Scene{Floor: true})
	late.Draw(s)
	if prompt.Draw(s); late.camera != prompt.camera {
		t.Error("the empty frame changed the view")
	}
}
