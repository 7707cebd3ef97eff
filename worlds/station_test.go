package worlds_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestTheStationQueuesAndThenEmpties(t *testing.T) {
	w := scenetest.Open(t, "station")
	if w.Run(55 * 30); w.Numbers("out1.waiting")[0] < 3 {
		t.Error("there is no queue before the alarm")
	}
	if left := w.Run(int(w.Duration() - w.Tick())); len(left) > 0 {
		t.Errorf("%d are left, one at %v", len(left), left[0].Position)
	}
}
