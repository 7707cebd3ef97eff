package worlds_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestAReaderKnowsWhetherItNeedsAnEntity(t *testing.T) {
	w := scenetest.Load(t, `
		vars: {wave: 3}
		agents:
		  people: {spawn: {count: 4}, vars: {fear: 1}}`)
	for expression, ofScene := range map[string]bool{"wave + count(people)": true, "7": true, "fear": false, "wave + x": false} {
		r, err := worlds.Read[float64](w.World, expression)
		if err != nil {
			t.Fatal(err)
		}
		if r.OfScene() != ofScene || ofScene && r.Scene() != 7 {
			t.Errorf("%s is of the scene: %v, where it is %v", expression, r.OfScene(), r.Scene())
		}
	}
}
