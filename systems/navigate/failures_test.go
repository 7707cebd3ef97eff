package navigate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

// These are the ways in which navigating crowds are known to go wrong.

const (
	west = "{box: [9, 2, 11], at: [-6, 0, 0]}"
	east = "{box: [1, 2, 12], at: [6, 0, 0]}"
)

func TestAJamPushesNobodyThroughAWallOrOffTheGround(t *testing.T) {
	// Runners who do not give way, at a door and on a bridge with no rails.
	const bridge = "terrain: [{plane: [10, 12], at: [-6, 0, 0]}, {plane: [2, 1]}, {plane: [10, 12], at: [6, 0, 0]}]"
	for scene, depth := range map[string]float64{doorway(1): 0.1, bridge: 1} {
		for _, k := range finish(t, scenetest.Load(t, scene+people("{in: "+west+", count: 120}", east, "preferred_speed: 4, avoidance: false")), 60) {
			for _, p := range k {
				if clear := math.Hypot(max(math.Abs(p.X)-depth, 0), max(0.5-math.Abs(p.Z), 0)); clear < 0.199 || p.Y != 0 {
					t.Fatalf("one is at %v, %g m from the edge", p, clear)
				}
			}
		}
	}
}

func TestNobodyIsWedgedBetweenAWallAndOneWhoStands(t *testing.T) {
	// The shortest way runs along the wall and round its end, and so does the one who stands.
	for _, at := range []geom.Vec2{{X: -3, Z: 0.3}, {X: -3, Z: 0.5}, {X: -3, Z: 0.58}, {X: 0.15, Z: 0.15}, {X: 0.22, Z: 0.22}, {X: 0.4, Z: 0.4}, {X: 0.3, Z: -1}} {
		w := scenetest.Load(t, "obstacles: "+wall(-20, -20, 0, 0)+fmt.Sprintf(`
			agents:
			  statue: {spawn: {points: [[%g, 0, %g]]}, push: 1e6}
			  people: {spawn: {at: [-6, 0, 0.21]}, steer: [{navigate: [0.25, 0, -4]}]}`, at.X, at.Z))
		if p := w.Run(20 * 30)[1].Position; w.Numbers("arrived")[1] != 1 {
			t.Errorf("with one who stands at %v, it is at %v", at, p)
		}
	}
}

func TestNobodySticksOnACorner(t *testing.T) {
	const hairpins = `
		............
		.##########.
		.#........#.
		.#.######.#.
		.#......#...
		.######.####
		........#...`
	for _, settings := range []string{"", "preferred_speed: 6", "preferred_speed: 0.7, radius: 0.33", "max_force: 0.8", "radius: 0.05"} {
		for _, rate := range []int{8, 30} {
			scene := fmt.Sprintf("tick_rate: %d\nterrain: {map: hairpins.txt, cell_size: 0.75}", rate)
			t.Run(fmt.Sprint(rate, " ", settings), func(t *testing.T) {
				w := scenetest.Load(t, scene+people("{points: [[2.6, 0, 3.4]]}", "[8.6, 0, 0.4]", settings), "hairpins.txt", hairpins)
				between(t, "the way", finish(t, w, 40)[0].length(), 9, 18)
				w = scenetest.Load(t, "obstacles: [{line: [[0, 0, -30], [0, 0, 4]]}, {line: [[1, 0, -4], [1, 0, 30]]}]"+people("{at: [-0.5, 0, 0]}", "[1.5, 0, 0]", settings))
				between(t, "the way round fences", finish(t, w, 40)[0].length(), 16, 24)
			})
		}
	}
}

func TestNobodyDodgesOneOnAnotherStorey(t *testing.T) {
	w := scenetest.Load(t, storeys()+people("{points: [[4, 0, 0], [14, 3, 0]]}", "goal", "vars: {goal: '[18 - x, y, 0]'}"))
	for _, k := range finish(t, w, 8) {
		between(t, "how far it went aside", math.Abs(k.crossing(9).Z), 0, 0)
	}
}

func TestNobodyShakesAtTheGoal(t *testing.T) {
	for name, scene := range map[string]string{
		"alone":       doorway(1) + stayers("{at: [-3, 0, 3]}", "[1, 0, 3]"),
		"at a wall":   doorway(1) + stayers("{at: [-3, 0, 3]}", "[0.15, 0, 3]"),
		"at a point":  doorway(2) + stayers("{at: [-3, 0, 0], count: 40}", "[0.5, 0, 2]"),
		"in a shape":  doorway(2) + stayers("{at: [-3, 0, 0], count: 40}", "{box: [1, 2, 1], at: [2, 0, 2]}"),
		"with no way": doorway(0.2) + stayers("{at: [-3, 0, 0], count: 40}", "[3, 0, 2]"),
	} {
		w := scenetest.Load(t, scene)
		w.Run(45 * 30)
		tracks, _ := watch(w, 10)
		for _, k := range tracks {
			between(t, name+": how far one moves", k.length(), 0, 0.01)
		}
		for _, done := range w.Numbers("arrived != lost") {
			between(t, name+": arrived or lost", done, 1, 1)
		}
	}
}

func TestADoorBarelyWiderThanAPersonDoesNotLock(t *testing.T) {
	for _, width := range []float64{0.43, 0.5, 0.6} {
		for seed := range 2 {
			t.Run(fmt.Sprint(width, " ", seed), func(t *testing.T) {
				scene := fmt.Sprint("seed: ", seed, "\n", doorway(width))
				finish(t, scenetest.Load(t, scene+people("{in: "+west+", count: 40}", east)), 110)
				finish(t, scenetest.Load(t, scene+people("{in: {box: [10, 2, 8]}, count: 12}", "goal", "vars: {goal: '[x < 0 ? 8 : -8, 0, z]'}")), 110)
			})
		}
	}
}

func TestACrowdRoundsACornerAbreast(t *testing.T) {
	scene := "terrain: {plane: [40, 40]}\nobstacles: " + wall(-20, -20, 0, 0)
	var berths []float64
	for _, k := range finish(t, scenetest.Load(t, scene+people("{in: {box: [10, 2, 5], at: [-12, 0, 3]}, count: 80}", "{box: [8, 2, 1], at: [4, 0, -10]}")), 45) {
		berth := math.Inf(1)
		for _, p := range k {
			berth = min(berth, p.Len())
		}
		berths = append(berths, berth)
	}
	slices.Sort(berths)
	between(t, "the median berth", berths[40], 0.9, 2)
	between(t, "the width of the stream", berths[72]-berths[8], 1.2, 3.5)
}

// Whatever lies about, each gets to its goal or finds that it has no way.
func TestNobodyIsLeftStuckInAJumble(t *testing.T) {
	for seed := range uint64(4) {
		draw := rand.New(rand.NewPCG(seed, 1))
		thing := func() string {
			size := fmt.Sprintf("box: [%.2f, 2, %.2f]", 0.3+6*draw.Float64(), 0.1+2*draw.Float64())
			form := []string{size, size, size, "cylinder: [1.2, 2]", "torus: [3, 0.6]"}[draw.IntN(5)]
			return fmt.Sprintf("{%s, at: [%.2f, 0, %.2f], rotate: [0, %d, 0]}", form, 30*draw.Float64()-15, 30*draw.Float64()-15, draw.IntN(180))
		}
		scene := "terrain: {plane: [30, 30]}\nobstacles:\n"
		for range 25 {
			scene += "- " + thing() + "\n"
		}
		scene += "zones:\n"
		for i := range 8 {
			scene += fmt.Sprintf("  z%d: {shape: %s, %s}\n", i, thing(), []string{"cost: 5", "cost: 0.4", "one_way: [1, 0, 0]", "one_way: [0, 0, -1]"}[i%4])
		}
		crowd := people("{count: 60}", "goal", "radius: 'index < 30 ? 0.2 : 0.3', vars: {goal: '[random(-14, 14), 0, random(-14, 14)]'}")
		finish(t, scenetest.Load(t, scene+strings.Replace(crowd, "when: arrived", "when: arrived or lost and speed == 0 and time > 1", 1)), 150)
	}
}
