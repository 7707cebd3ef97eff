package roadmap

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// A way that a wider disc can take must be found, and none that a slimmer one cannot. Its length lies between theirs.
func TestWaysMatchBruteForce(t *testing.T) {
	var f Finder
	lost, worst := 0, map[string]float64{}
	for seed := range uint64(12) {
		y, radius := newYard(seed, 20, 22), []float64{0.2, 0.35, 0.5}[seed%3]
		spots := y.spots(10, 1.15*radius)
		least, most := y.shortest(spots, 0.95*radius), y.shortest(spots, 1.12*radius)
		for kind, excess := range map[string]float64{"whole": 1.015, "tiled": 1.08, "blocks": 1.015} {
			l := y.level()
			if kind == "tiled" {
				l.tileLoad = 10
			} else if kind == "blocks" {
				l = levelOf(y.floor(), nil)
				l.Update(&Conditions{Blocks: y.blocks()})
			}
			m := l.Map(radius)
			if (len(m.tiles) > 4) != (kind == "tiled") {
				t.Fatalf("the %s yard has %d tiles", kind, len(m.tiles))
			}
			for pair := range len(spots) * len(spots) {
				i, j, share := pair/len(spots), pair%len(spots), pair%3 == 0
				from, goal := spots[i].At(0), Goal{Point: spots[j].At(0)}
				reachable := f.Reachable(m, from, radius, goal, share)
				way := f.Find(m, from, radius, goal, share, everyTurn)
				length := walked(t, l, from, way, radius)
				if way.Short {
					length, lost = math.Inf(1), lost+1
				}
				if reachable == way.Short || length < least(i, j)-0.02 || length > most(i, j)*excess+0.3 {
					t.Errorf("%s yard %d, from %v to %v: %g m and reachable is %v; want %g to %g", kind, seed, from, goal.Point, length, reachable, least(i, j), most(i, j))
				}
				if length > 5 && !way.Short {
					worst[kind] = max(worst[kind], length/most(i, j))
				}
			}
		}
	}
	if t.Log(worst, lost); lost == 0 {
		t.Error("no yard had a place that cannot be reached")
	}
}

func TestWithNoWayItEndsAsNearAsItCan(t *testing.T) {
	var f Finder
	tried := 0
	for seed := range uint64(20) {
		y := newYard(seed, 16, 24)
		l, spots := y.level(), y.spots(150, 0.25)
		m, from := l.Map(0.2), spots[0].At(0)
		var reached, unreached []geom.Vec3
		for _, p := range spots {
			if f.Reachable(m, from, 0.2, Goal{Point: p.At(0)}, false) {
				reached = append(reached, p.At(0))
			} else {
				unreached = append(unreached, p.At(0))
			}
		}
		for _, goal := range unreached[:min(len(unreached), 5)] {
			way := f.Find(m, from, 0.2, Goal{Point: goal}, false, everyTurn)
			walked(t, l, from, way, 0.2)
			end := way.Turns[len(way.Turns)-1].At
			for _, p := range reached {
				if p.Sub(goal).Len() < end.Sub(goal).Len()-0.05 || !way.Short {
					t.Fatalf("yard %d: it ends at %v for %v, though %v can be reached", seed, end, goal, p)
				}
			}
			tried++
		}
	}
	if tried < 20 {
		t.Errorf("only %d goals were out of reach", tried)
	}
}

func TestGapsAdmitWhatFits(t *testing.T) {
	block := func(x0, z0, x1, z1 float64) *geom.Mesh {
		return must(shape.Hull(crate{geom.Vec2{X: x0 + x1, Z: z0 + z1}.Scale(0.5), geom.Vec2{X: 1}, geom.Vec2{X: x1 - x0, Z: z1 - z0}.Scale(0.5)}.points()))
	}
	var f Finder
	for _, radius := range []float64{0.05, 0.2, 0.3, 1} {
		for gap, fits := range map[float64]bool{1.96 * radius: false, 2.1 * radius: true, 2.3 * radius: true, 2.5 * radius: true} {
			d := gap / math.Sqrt2
			for name, walls := range map[string][]*geom.Mesh{
				"door":     {block(-0.1, -11, 0.1, 0), block(-0.1, gap, 0.1, 11)},
				"diagonal": {block(-2, -11, 0, 0), block(d, d, d+2, 11)},
				"fences":   {must(shape.Line([]geom.Vec3{{Z: -11}, {}}, 1)), must(shape.Line([]geom.Vec3{{Z: gap}, {Z: 11}}, 1))},
			} {
				l := levelOf((&yard{side: 20}).floor(), walls)
				if way := f.Find(l.Map(radius), geom.Vec3{X: -6, Z: -8}, radius, Goal{Point: geom.Vec3{X: 7, Z: -7}}, false, everyTurn); way.Short == fits {
					t.Errorf("a radius of %g and a %s of %g: short is %v", radius, name, gap, way.Short)
				}
			}
		}
	}
}

func TestAGoalMayJustTouchAWall(t *testing.T) {
	var f Finder
	for z := 3.0; z < 500; z += 23 {
		l := levelOf(nil, []*geom.Mesh{must(shape.Hull(crate{geom.Vec2{Z: z + 1}, geom.Vec2{X: 1}, geom.Vec2{X: 9, Z: 1}}.points()))})
		if f.Find(l.Map(0.2), geom.Vec3{Z: z + 5}, 0.2, Goal{Point: geom.Vec3{X: 1, Z: z - 0.2}}, false, everyTurn).Short {
			t.Errorf("there is no way to a wall at z = %g", z)
		}
	}
}

func TestRadiiAreRoundedUpByLittle(t *testing.T) {
	for radius := 0.007; radius <= 100; radius *= 1.01 {
		if _, rounded := class(radius); rounded < radius*(1-1e-8) || rounded > radius*1.126 {
			t.Fatalf("%g becomes %g", radius, rounded)
		}
	}
	if _, rounded := class(0.2); rounded != 0.2 {
		t.Errorf("0.2 becomes %g", rounded)
	}
}

func numbers(line string) (all []float64) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",\t\r\n", r) }) {
		x, _ := strconv.ParseFloat(word, 64)
		all = append(all, x)
	}
	return all
}

// MovingAI's lengths are of ways in eight directions between the middles of cells, and any angle can save 8% of that.
func TestMovingAI(t *testing.T) {
	var f Finder
	for name, problems := range map[string]string{"random-32-32-10.map": "random-32-32-10-random-1.scen", "maze512-32-9.map": "maze512-32-9.map.scen"} {
		l := levelOf([]*geom.Mesh{must(meshfile.Map(name, corpus.Read(t, "maps/"+name), 1))}, nil)
		lines := strings.Split(strings.TrimSpace(string(corpus.Read(t, "maps/"+problems))), "\n")[1:]
		ours, theirs, worst := 0.0, 0.0, 0.0
		for i := 0; i < len(lines); i += 1 + len(lines)/500 {
			n := numbers(lines[i])
			from, goal := geom.Vec3{X: n[4] + 0.5, Z: n[5] + 0.5}, Goal{Point: geom.Vec3{X: n[6] + 0.5, Z: n[7] + 0.5}}
			way := f.Find(l.Map(0.2), from, 0.2, goal, false, everyTurn)
			length := walked(t, l, from, way, 0.2)
			if way.Short || length > 1.005*n[8] || length < 0.9*n[8]-2 {
				t.Errorf("%s, from %v to %v: %g, and the best in eight directions is %g", name, from, goal.Point, length, n[8])
			}
			ours, theirs, worst = ours+length, theirs+n[8], max(worst, length/n[8])
		}
		m := l.Map(0.2)
		t.Logf("%s: %.3f of their lengths, %.3f at worst; %d tiles, %d nodes, %d edges", name, ours/theirs, worst, len(m.tiles), len(m.nodes), len(m.edges.Items))
	}
}

func gameLevel(t testing.TB, name string) *Level {
	return levelOf([]*geom.Mesh{must(meshfile.Read(name, corpus.Read(t, "levels/"+name))).Mesh}, nil)
}

func TestDetoursLengths(t *testing.T) {
	var f Finder
	l := gameLevel(t, "nav_test.obj")
	for _, line := range strings.Split(strings.TrimSpace(string(corpus.Read(t, "levels/nav_test_routes.csv"))), "\n")[1:] {
		n := numbers(line)
		from, _ := l.Snap(geom.Vec3{X: n[0], Y: n[1], Z: n[2]}, 0.2)
		way := f.Find(l.Map(0.2), from, 0.2, Goal{Point: geom.Vec3{X: n[3], Y: n[4], Z: n[5]}}, false, everyTurn)
		if length := walked(t, l, from, way, 0.2); way.Short || length > 1.02*n[6] {
			t.Errorf("%s: %g", line, length)
		}
	}
	m := l.Map(0.2)
	t.Logf("%d tiles, %d nodes, %d edges", len(m.tiles), len(m.nodes), len(m.edges.Items))
}

// Wherever a disc gets by blundering about, there must be a way to, over stairs and hills alike.
func TestWhatCanBeWalkedToIsFound(t *testing.T) {
	var f Finder
	for _, name := range []string{"nav_test.obj", "undulating.obj"} {
		l, y := gameLevel(t, name), newYard(1, 30, 0)
		m, area, trips := l.Map(0.2), l.Ground.Area(l.Ground.Bounds()), 0
		for trips < 300 {
			from, ok := area.Sample(random.Key(y.Uint64()))
			if !ok || !l.Free(from, 0.23) {
				continue
			}
			to := from
			for range 8 {
				to = l.Ground.Move(to, y.anywhere(), 0.23, nil)
			}
			if way := f.Find(m, from, 0.2, Goal{Point: to}, false, everyTurn); way.Short || !f.Reachable(m, from, 0.2, Goal{Point: to}, false) {
				t.Errorf("%s: no way from %v to %v", name, from, to)
			}
			trips++
		}
	}
}
