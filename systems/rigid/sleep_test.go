package rigid

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/state"
)

func TestWhatWakesAStack(t *testing.T) {
	for name, c := range map[string]struct {
		disturb   func(r *rig, bottom thing)
		everybody bool
	}{
		"removal":  {disturb: func(r *rig, b thing) { r.Despawn(b.Entity) }},
		"a push":   {disturb: func(r *rig, b thing) { of(b, r.Push).X = 1 }},
		"Wake":     {disturb: func(r *rig, b thing) { r.Wake(b.Entity) }},
		"a blow":   {disturb: func(r *rig, _ thing) { *of(r.add(ball(0.1), xyz(-0.5, 0.3, 0)), r.Velocity) = xyz(20, 0, 0) }},
		"gravity":  {disturb: func(r *rig, _ thing) { r.Gravity.Y = 1 }, everybody: true},
		"no floor": {disturb: func(r *rig, _ thing) { *r.Fixtures[0].Enabled = false }, everybody: true},
	} {
		r := grounded(t, 30)
		crates, others := r.stack(3, geom.Vec3{}), r.stack(3, xyz(5, 0, 0))
		r.run(1)
		r.expect(crates[2].asleep() && others[2].asleep(), "they do not sleep")
		c.disturb(r, crates[0])
		r.run(0.2)
		r.expect(!crates[2].asleep(), name+" does not wake the top")
		r.expect(others[2].asleep() != c.everybody, name+" wakes the wrong islands")
	}
}

func TestADriftingBodyStaysAwake(t *testing.T) {
	r := newRig(t, 30, 1)
	*r.Gravity = geom.Vec3{}
	b := r.add(cube(1), geom.Vec3{})
	of(b, r.Velocity).X = 0.01
	r.run(3)
	r.near("its drift", b.at().X, 0.03, 1e-6)
}

func TestPlatformsCarryASleeper(t *testing.T) {
	for _, keyed := range []bool{true, false} {
		r := newRig(t, 30, 1)
		deck, speed := brick(xyz(4, 1, 4), geom.Vec3{}), xyz(0.01, 0.01, 0)
		crate := r.add(cube(0.5), xyz(0, 0.75, 0))
		var drive func()
		if keyed {
			platform := r.add(deck, geom.Vec3{})
			of(platform, r.Rigid).Motion = state.Keyed
			drive = func() { *of(platform, r.Velocity) = speed }
		} else {
			r.fix(deck.Shape, geom.Vec3{})
			f := &r.Fixtures[0]
			drive = func() { f.Pose.At, f.Velocity = f.Pose.At.Add(f.Velocity.Scale(r.Dt)), speed }
		}
		r.run(1)
		r.expect(crate.asleep(), "it is awake on a still platform")
		drive()
		r.run(5, drive)
		r.near("the miss", crate.at().Sub(xyz(0.05, 0.8, 0)).Len(), 0, 0.001)
	}
}

func TestAnAgentPushesACrate(t *testing.T) {
	r := grounded(t, 30)
	people := r.AddGroup("people", diag.Pos{})
	people.Require(r.Agent.ID(), r.Impact.ID())
	people.Enabled, r.Agents.Groups = true, []*state.Group{people}
	agent, crate := thing{r, r.Spawn(people.Components...)}, r.add(brick(xyz(1, 0.5, 1), geom.Vec3{}), xyz(1, 0.25, 0))
	of(agent, r.Agent).Radius = 0.2
	r.run(1)
	r.expect(crate.asleep(), "the crate is awake")
	felt := 0.0
	r.run(2, func() {
		felt = max(felt, *of(agent, r.Impact))
		of(agent, r.Velocity).X = 1
		of(agent, r.Position).X += r.Dt
	})
	r.near("the crate's lead", crate.at().X-agent.at().X+r.Dt, 0.7, 0.02)
	r.near("the blow", felt/crate.mass(), 1, 0.1)
	r.near("the blow of pushing on", *of(agent, r.Impact), 0, 1)
}
