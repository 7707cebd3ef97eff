package animate_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/scenetest"
)

// strain returns the furthest that a joint has parted since a pose, in metres, and that one is past a limit, in degrees.
// The limits take in the angles of that pose.
func strain(c *character.Character, start, now []geom.Pose) (parted, past float64) {
	limbs := c.Limbs()
	for _, l := range limbs[1:] {
		parent := limbs[l.Parent]
		angles := func(pose []geom.Pose) (swing, twist float64) {
			q := pose[parent.Bone].Turn.Mul(parent.Offset.Turn).Mul(l.Socket).Inverse().Mul(pose[l.Bone].Turn.Mul(l.Offset.Turn).Mul(l.Ball))
			return math.Acos(min(q.Rotate(geom.Vec3{X: 1}).X, 1)), 2 * math.Atan(q.X/q.W)
		}
		swung, twisted := angles(start)
		swing, twist := angles(now)
		past = max(past, swing-max(l.Swing, swung), min(l.Low, twisted)-twist, twist-max(l.High, twisted))
		parted = max(parted, now[parent.Bone].Local(now[l.Bone].At).Sub(start[parent.Bone].Local(start[l.Bone].At)).Len())
	}
	return parted, past / geom.Degree
}

func TestARagdollComesToRestOnStairs(t *testing.T) {
	for who := range cast {
		for _, push := range []string{"[0, 0, 0]", "[-3, 4, -1]"} {
			t.Run(who+push, func(t *testing.T) {
				w := load(t, who, stairs()+`
					agents:
					  a:
					    spawn: {points: [[6.2, 2.04, 0]], rotate: [0, -90, 0]}
					    character: {WHO, foot_ik: true}
					    steer: [{velocity: {value: [-1.2, 0, 0]}}]
					    behaviour: {states: {go: {}, down: {enter: [{ragdoll: {push: `+push+`}}]}}, transitions: [{from: go, to: down, after: 1s}]}`)
				c := w.Run(30)[0].Character
				start, rested, worst := bones(w, 0), 0, 0.0
				for before := start; w.Tick() < 450 && rested < 10; rested++ {
					w.Run(1)
					now := bones(w, 0)
					if furthest(before, now) > 0 {
						rested = 0
					}
					parted, _ := strain(c, start, now)
					before, worst = now, max(worst, parted)
				}
				end := bones(w, 0)
				parted, past := strain(c, start, end)
				t.Logf("at rest by tick %d; joints parted %.4f m at worst and %.4f at rest, and are %.2f° past their limits", w.Tick(), worst, parted, past)
				if rested < 10 || worst > 0.05 || parted > 0.005 || past > 2 {
					t.Fail()
				}
				for _, l := range c.Limbs() {
					at := end[l.Bone].Apply(l.Offset.At.Scale(float64(w.Run(0)[0].Stride.Scale)))
					if lift := at.Y - stairHeight(at.X); lift < 0 || lift > 1.1 {
						t.Errorf("%s lies %.2f m over the stairs", c.Figure.Bones[l.Bone].Name, lift)
					}
				}
			})
		}
	}
}

func TestARagdollStartsFromThePoseAndVelocity(t *testing.T) {
	scene := func(enter string) scenetest.World {
		return scenetest.Load(t, `
			tick_rate: 240
			gravity: [0, 0, 0]
			terrain: {plane: [60, 60]}
			agents:
			  a:
			    spawn: {points: [[0, 0, 0]]}
			    max_speed: 9
			    steer: [{velocity: {value: [3.5, 0, 0]}}]
			    behaviour: {states: {go: {}, on: {enter: [`+enter+`]}}, transitions: [{from: go, to: on, after: 2s}]}`)
	}
	runner, doll := scene(""), scene("ragdoll")
	runner.Run(480)
	start := bones(runner, 0)
	runner.Run(3)
	e := doll.Run(483)[0]
	if moved, apart := furthest(start, bones(runner, 0)), furthest(bones(runner, 0), bones(doll, 0)); doll.Frame().Act(&e).Ragdoll == nil || apart > moved/4 {
		t.Errorf("a runner's bones move up to %.3f m, and a ragdoll's are %.3f from those", moved, apart)
	}
}

func TestRagdollsComeAndGo(t *testing.T) {
	scene := `
		terrain: {plane: [30, 30]}
		bodies: {crates: {shape: {box: [0.3, 0.3, 0.3]}, spawn: {count: 4, rate: 2}}}
		agents:
		  people:
		    spawn: {formation: [3, 2], spacing: 1}
		    character: {height: 1.2..2}
		    behaviour:
		      states: {up: {}, down: {enter: [ragdoll, ragdoll]}, gone: {enter: [despawn]}, risen: {enter: [{join: zombies}]}}
		      transitions: [{from: up, to: down, after: 0s..0.5s}, {from: down, to: gone, after: 1.5s, when: index < 3}, {from: down, to: risen, after: 1.5s}]
		  zombies: {character: {foot_ik: true}, clip: walk, look_at: zombies, steer: [{wander: {}}]}`
	w, other := scenetest.Load(t, scene), scenetest.Load(t, scene)
	for w.Tick() < 75 {
		if err := other.Restore(w.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		w.Run(5)
		if other.Run(5); other.Hash() != w.Hash() {
			t.Fatalf("a restored world differs by tick %d", w.Tick())
		}
		if w.Tick() == 45 && slices.Max(w.Numbers("y")[:6]) > 0.6 {
			t.Errorf("the fallen are at the heights %.2f", w.Numbers("y"))
		}
	}
	var risen []string
	for _, e := range w.Run(0) {
		if e.Character != nil {
			risen = append(risen, fmt.Sprint(e.Group, e.Position.Y, e.Velocity.Len() > 0.1))
		}
	}
	if !slices.Equal(risen, slices.Repeat([]string{"1 0 true"}, 3)) {
		t.Errorf("those who are left are %q", risen)
	}
}

func TestWalkersPushBodiesAndFeelThem(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [30, 30]}
		bodies: {crate: {shape: {box: [0.6, 0.6, 0.6], at: [3, 0.3, 0]}, density: 100}}
		agents: {a: {spawn: {points: [[0, 0, 0]]}, steer: [{velocity: {value: [1, 0, 0]}}]}}`)
	hardest := 0.0
	for range 120 {
		w.Run(1)
		hardest = max(hardest, w.Numbers("impact")[0])
	}
	// The crate weighs 21.6 kg, and is brought to 1 m/s.
	if e := w.Run(0); e[1].Position.X < e[0].Position.X+0.45 || e[0].Position.X < 3.4 || hardest < 10 || hardest > 22 {
		t.Errorf("the agent is at %.2f and the crate at %.2f, after a blow of %.1f N·s", e[0].Position, e[1].Position, hardest)
	}
}
