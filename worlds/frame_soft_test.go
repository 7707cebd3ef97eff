package worlds_test

import (
	"image/color"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestATopologyIsReplacedOnlyByATear(t *testing.T) {
	w := scenetest.Load(t, `
		soft:
		  cord: {type: string, shape: {line: [[0, 0, 0], [0, -1, 0]], segments: 4}, thickness: 0.02, stretch: {stiffness: 50, break: {stress: 20}}}
		constraints:
		  hook: {type: pin, of: cord, where: index == 0}
		  hand: {type: pin, of: cord, where: index == 4, keys: [{time: 0.5s}, {time: 1s, move: [0, -1, 0]}]}`)
	whole, start := w.Frame().Softs[0].Topology, w.Snapshot(nil)
	w.Run(10)
	var drape worlds.Drape
	w.Frame().Drape(w.Frame().Softs[0], &drape)
	if size := drape.Mesh.Bounds().Size(); w.Frame().Softs[0].Topology != whole || size.X < 0.038 || size.X > 0.0401 || size.Y < 1.039 {
		t.Errorf("before the tear it has another topology, or is not a tube: %v", size)
	}
	w.Run(25)
	if torn := w.Frame().Softs[0].Topology; len(torn.Lines) >= 4 || len(whole.Lines) != 4 || torn.Pattern != whole.Pattern {
		t.Errorf("it has %d lines, and had %d", len(torn.Lines), len(whole.Lines))
	}
	if err := w.Restore(start); err != nil || len(w.Frame().Softs[0].Topology.Lines) != 4 {
		t.Errorf("restoring did not mend it: %v", err)
	}
}

func TestParticlesTakeTheColoursOfWhatHoldsThem(t *testing.T) {
	w := scenetest.Load(t, `
		soft:
		  cord:
		    type: string
		    shape: {line: [[0, 0, 0], [0, -4, 0]], segments: 4}
		    color: white
		    stretch: {color: {by: index, range: [0, 4]}}
		  thread:
		    type: string
		    shape: {line: [[1, 0, 0], [1, -3, 0]], segments: 3}
		    color: white
		    stretch:
		      behaviour:
		        states: {new: {}, top: {color: [0, 0, 1]}, next: {color: [0, 0.4, 0]}}
		        transitions: [{from: new, to: top, when: index == 0}, {from: new, to: next, when: index == 1}]
		constraints:
		  hook: {type: pin, of: cord, where: index == 0, color: red}`)
	w.Run(1)
	var cord, thread worlds.Drape
	w.Frame().Drape(w.Frame().Softs[0], &cord)
	w.Frame().Drape(w.Frame().Softs[1], &thread)
	if hooked := cord.Particles[0]; hooked.Color != (color.RGBA{255, 0, 0, 255}) || hooked.Ramp != nil {
		t.Errorf("the pinned particle is %v, on the ramp %v", hooked.Color, hooked.Ramp)
	}
	for i, level := range []float32{0.5 / 4, 1.5 / 4, 2.5 / 4, 3.0 / 4} {
		if e := cord.Particles[i+1]; e.Level != level || e.Ramp == nil || e.Color.A != 0 {
			t.Errorf("particle %d of the cord is at %v on %v, and not at %v", i+1, e.Level, e.Ramp, level)
		}
	}
	for i, wanted := range []color.RGBA{{0, 0, 255, 255}, {0, 51, 128, 255}, {0, 102, 0, 255}, {255, 255, 255, 255}} {
		if e := thread.Particles[i]; e.Color != wanted {
			t.Errorf("particle %d of the thread is %v, not %v", i, e.Color, wanted)
		}
	}
}
