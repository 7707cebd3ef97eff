package worlds_test

import (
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
