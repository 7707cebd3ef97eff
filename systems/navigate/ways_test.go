package navigate_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestItWalksAsAStringIsPulled(t *testing.T) {
	for _, origin := range []float64{0, 5000} {
		scene := "obstacles: " + wall(origin-0.1, -50, origin+0.1, 5) + people(fmt.Sprintf("{at: [%g, 0, 0]}", origin-5), fmt.Sprintf("[%g, 0, 0]", origin+5))
		taut := 2*math.Hypot(4.9, 5) + 0.2 + 0.2*math.Pi/2 - 0.5
		between(t, "the way", finish(t, scenetest.Load(t, scene), 14)[0].length(), taut-0.1, taut+0.5)
	}
}

func TestStairsLeadToTheTargetsStorey(t *testing.T) {
	for from, to := range map[float64]float64{0: 3, 3: 0} {
		for _, target := range []string{"[10, %g, -3]", "{box: [2, 0.5, 2], at: [10, %g, -3]}", "{plane: [2, 2], at: [10, %g, -3]}"} {
			w := scenetest.Load(t, storeys()+people(fmt.Sprintf("{points: [[10, %g, -3]]}", from), fmt.Sprintf(target, to)))
			k := finish(t, w, 30)[0]
			between(t, target+": the last height", k.end().Y, to-0.01, to+0.01)
			between(t, target+": the way", k.length(), 24, 29)
		}
	}
}

func TestItGoesRoundAHillThatIsTooSteep(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 41, 41))
	for i := range 41 * 41 {
		x, z := float64(i%41-20), float64(i/41-20)
		picture.SetGray16(i%41, i/41, color.Gray16{Y: uint16(65535 * math.Exp(-(x*x+z*z)/40))})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	files := scenetest.Files("terrain: {heightmap: hill.png, size: [40, 15, 40]}" + people("{points: [[-16, 0, 0]]}", "[16, 0, 0]"))
	files["hill.png"] = &fstest.MapFile{Data: file.Bytes()}
	k := finish(t, scenetest.Open(t, "scene.yaml", worlds.FS(files)), 35)[0]
	between(t, "its distance from the top", math.Abs(k.crossing(0).Z), 8, 10.5)
}

func TestEachTakesADoorThatItFits(t *testing.T) {
	scene := fmt.Sprintf("terrain: {plane: [20, 12]}\nobstacles: [%s, %s]", wall(-0.1, -6, 0.1, -0.3), wall(-0.1, 0.3, 0.1, 4))
	tracks := finish(t, scenetest.Load(t, scene+people("{points: [[-4, 0, 0], [-7, 0, 0]]}", "[8, 0, 0]", "radius: 'index == 0 ? 0.25 : 0.35'")), 25)
	between(t, "the slim one's door", tracks[0].crossing(0).Z, -0.1, 0.1)
	between(t, "the stout one's door", tracks[1].crossing(0).Z, 4.3, 5)
}

func TestTheNearestExitIsByTheWay(t *testing.T) {
	scene := "shapes: {behind: {box: [1, 2, 1], at: [1, 1, -5]}, far: {box: [1, 2, 1], at: [-7, 1, -5]}}" + doorway(1)
	tracks := finish(t, scenetest.Load(t, scene+people("{points: [[-1, 0, -5], [-1, 0, 0]]}", "[behind, far]")), 10)
	between(t, "the first's exit", tracks[0].end().X, -7, -5.5)
	between(t, "the second's exit", tracks[1].end().X, 0, 2)

	scene += "timeline: [{time: 1s, configure: {shapes.far.enabled: false}}]"
	k := finish(t, scenetest.Load(t, scene+people("{points: [[-1, 0, -5]]}", "[behind, far]")), 14)[0]
	between(t, "its exit once the other is shut", k.end().X, 0, 2)
}

func TestTargetsThatAreInWallsOrAreWalls(t *testing.T) {
	for name, target := range map[string]string{
		"an obstacle":           "pillar",
		"half in a wall":        "{box: [0.5, 2, 3], at: [0, 1, 4]}",
		"at the edge":           "{box: [1, 2, 3], at: [12.5, 1, 4]}",
		"a line":                "{line: [[6, 0, 2], [6, 0, 5]]}",
		"a point in a pillar":   "[6.3, 0, -3]",
		"a point off the floor": "[13, 0, 2]",
		"a point in the air":    "[8, 9, 2]",
	} {
		t.Run(name, func(t *testing.T) {
			scene := "shapes: {pillar: {cylinder: [1, 3], at: [6, 1.5, -3]}}" + strings.Replace(doorway(1), "obstacles: [", "obstacles: [pillar, ", 1)
			w := scenetest.Load(t, scene+people("{at: [-6, 0, -4]}", target))
			if finish(t, w, 20); w.Warnings() != nil {
				t.Error(w.Warnings())
			}
		})
	}
}

func TestItFollowsOneWhoMoves(t *testing.T) {
	w := scenetest.Load(t, doorway(1)+`
		agents:
		  hare: {spawn: {at: [-6, 0, 4]}, preferred_speed: 1, steer: [{navigate: [2, 0, -5]}]}
		  hounds: {spawn: {at: [-11, 0, -4], count: 10}, steer: [{navigate: hare}]}`)
	tracks, _ := watch(w, 35)
	for _, k := range tracks {
		between(t, "a distance from the hare", k.end().Sub(tracks[0].end()).Len(), 0, 2.5)
		between(t, "its side of the wall", k.end().X, 0.29, 6)
	}
	for _, arrived := range w.Numbers("arrived") {
		between(t, "arrived", arrived, 1, 1)
	}
}

func TestItFollowsAShapeThatMoves(t *testing.T) {
	scene := "shapes: {cart: {box: [1, 1, 1], at: [4, 0.5, 4], keys: [{time: 0s}, {time: 8s, move: [0, 0, -8]}]}}" + doorway(1)
	k := finish(t, scenetest.Load(t, scene+people("{at: [-8, 0, 4]}", "cart")), 14)[0]
	between(t, "its distance from the cart", k.end().Sub(geom.Vec3{X: 4, Z: -4}).Len(), 0, 1.3)
}

func TestZones(t *testing.T) {
	const floor = "terrain: {plane: [30, 12]}\n"
	cross := func(zone string, from float64) track {
		return finish(t, scenetest.Load(t, floor+"zones: {z: "+zone+"}"+people(fmt.Sprintf("{at: [%g, 0, 0]}", from), fmt.Sprintf("[%g, 0, 0]", -from))), 30)[0]
	}
	const patch = "{shape: {box: [6, 2, 6], at: [0, 1, 0]}, "
	between(t, "the ticks that a slow zone adds", float64(len(cross(patch+"speed_scale: 0.5}", -10))-len(cross(patch+"}", -10))), 125, 143)
	between(t, "the way through a zone that is hardly dear", math.Abs(cross(patch+"cost: 1.1}", -10).crossing(0).Z), 0, 0.1)
	between(t, "the way round one that is", math.Abs(cross(patch+"cost: 2}", -10).crossing(0).Z), 3, 3.6)
	between(t, "the way with a one-way", math.Abs(cross(patch+"one_way: [1, 0, 0]}", -10).crossing(0).Z), 0, 0.1)
	between(t, "the way against it", math.Abs(cross(patch+"one_way: [1, 0, 0]}", 10).crossing(0).Z), 3, 3.6)
	between(t, "the way along a cheap road", cross("{shape: {plane: [30, 2], at: [0, 0, 4]}, cost: 0.3}", -10).crossing(0).Z, 3, 5)

	w := scenetest.Load(t, floor+"zones: {z: "+patch+"one_way: [1, 0, 0]}}\nagents: {people: {spawn: {at: [6, 0, 0]}, steer: [{seek: [-6, 0, 0]}]}}")
	between(t, "where one who only seeks is held", w.Run(240)[0].Position.X, 2.8, 3.1)
}

func TestAZoneIsOfOneStorey(t *testing.T) {
	scene := storeys() + "zones: {z: {shape: {box: [2, 1, 4], at: [9, 3.5, 0]}, cost: 50}}" + people("{points: [[5, 0, 0], [5, 3, 0]]}", "'[13, y, 0]'")
	tracks := finish(t, scenetest.Load(t, scene), 10)
	between(t, "the way under it", math.Abs(tracks[0].crossing(9).Z), 0, 0.1)
	between(t, "the way beside it", math.Abs(tracks[1].crossing(9).Z), 2, 2.6)
}

func TestAGateThatIsOneWay(t *testing.T) {
	scene := doorway(1) + `zones: {gate: {shape: {box: [0.1, 2, 1], at: [0, 1, 0]}, one_way: [1, 0, 0]}}
		timeline: [{time: 10s, configure: {zones.gate.one_way: [-1, 0, 0]}}]` + stayers("{points: [[-5, 0, 3], [5, 0, 3]]}", "goal", "vars: {goal: '[-x, 0, z]'}")
	w := scenetest.Load(t, scene)
	w.Run(1)
	if got := fmt.Sprint(w.Numbers("reachable(goal)"), w.Numbers("lost")); got != "[1 0] [0 1]" {
		t.Errorf("reachable and lost are %s", got)
	}
	if w.Run(750); fmt.Sprint(w.Numbers("arrived")) != "[1 1]" {
		t.Errorf("once the gate has turned, arrived is %v", w.Numbers("arrived"))
	}
}

func TestBadTargetsAreNamed(t *testing.T) {
	for target, want := range map[string]string{
		"[40, 0, 2]":                       "scene.yaml:4:73: warning: there is no walkable ground within 2 m of the target [40, 0, 2]",
		"{box: [1, 1, 1], at: [40, 0, 2]}": "touches no walkable ground",
	} {
		w := scenetest.Load(t, doorway(1)+people("{at: [-6, 0, -4]}", target))
		if got := fmt.Sprint(w.Warnings()); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", target, got)
		}
		tracks, _ := watch(w, 20)
		between(t, "where it stops", tracks[0].end().X, 11.6, 11.81)
		between(t, "how many are lost", float64(w.Groups()[0].Lost), 1, 1)
	}
	for scene, want := range map[string]string{
		people("{count: 1}", "3"): "must be a point, a shape",
		"shapes: {exit: {box: [1, 1, 1]}}" + people("{count: 1}", "[exit, exot]"):                 `did you mean "exit"`,
		"shapes: {exit: {box: [1, 1, 1]}}" + people("{count: 1}", "[exit, [1, 0, 0]]"):            "must be a shape",
		"zones: {z: {shape: {line: [[0, 0, 0], [1, 0, 0]]}}}":                                     "a zone needs a shape that has faces",
		"zones: {z: {shape: {box: [1, 1, 1]}, one_way: [0, 1, 0]}}":                               "needs an x or a z",
		"walkers: {w: {surface: {sphere: 1}, spawn: {count: 1}, steer: [{navigate: [0, 1, 0]}]}}": "only agents navigate",
		"timeline: [{when: 'reachable([0, 0, 0])', send: go}]":                                    "is measured from an agent",
		"terrain: {plane: [4, 4]}" + people("{points: [[4.5, 0, 0]]}", "[0, 0, 0]"):               "no walkable ground at [4.5, 0, 0]",
	} {
		if got := scenetest.Refusal(t, scene); !strings.Contains(got, want) {
			t.Errorf("%s\ngives %s", scene, got)
		}
	}
	w := scenetest.Load(t, "terrain: {plane: [4, 4]}"+people("{points: [[3, 0, 1]]}", "[0, 0, 0]"))
	between(t, "the error in a spawn point that is snapped", w.Run(0)[0].Position.Sub(geom.Vec3{X: 1.8, Z: 1}).Len(), 0, 0.01)
}
