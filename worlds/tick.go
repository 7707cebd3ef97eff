package worlds

// tick returns the whole of a tick, in order.
func (b *builder) tick(w *World) []func() {
	b.host.world = w
	substep := []func(){
		b.constrain.Substep,
		b.touch.Press,
		b.rigid.Substep,
		b.touch.Settle,
	}
	return []func(){
		// What comes from outside happens as the tick begins.
		w.obey,
		b.timeline.Play,
		b.population.Settle,
		b.at(BeforeBehaviours),
		w.markTrail,

		// Behaviours read that one state of the world, and then act on it.
		b.behave.Choose,
		b.behave.Act,
		b.population.Grow,
		b.at(BeforeSteering),
		b.animate.Fall,
		b.settings.Apply,
		b.places.Serve,

		// Everyone steers by that same state, before anyone moves.
		b.propel.PoseFixtures,
		b.navigate.Survey,
		b.steer.Intend,
		b.navigate.Guide,
		b.navigate.Regulate,
		b.animate.Choose,
		b.animate.Drive,
		b.steer.Urge,
		b.propel.Drive,

		// The crowd amends each agent's velocity, and the ground has the last word.
		b.barrier.Turn,
		b.avoid.Sort,
		b.avoid.GiveWay,
		b.avoid.Separate,
		b.barrier.Block,
		b.measure.Mark,
		b.terrain.Move,
		b.measure.Take,
		b.animate.Advance,
		b.avoid.Tidy,

		// Then those who live on surfaces.
		b.walk.Choose,
		b.walk.Move,
		b.roll.Roll,
		b.sand.Press,
		b.at(BeforePhysics),

		// Then the physics, and what it breaks.
		b.constrain.Rouse,
		b.touch.Rouse,
		b.collide.Find,
		b.rigid.Prepare,
		b.constrain.Prepare,
		b.touch.Prepare,
		w.repeat(b.world.Substeps, substep),
		b.rigid.Finish,
		b.touch.Finish,
		w.markBlows,
		b.constrain.Finish,
		b.animate.Follow,
		b.propel.Land,
		b.activate.Carry,
		b.activate.Break,
		b.at(AfterPhysics),

		w.advance,
		b.walk.Tidy,
	}
}

func (w *World) repeat(times int, phases []func()) func() {
	return func() {
		for range times {
			for _, phase := range phases {
				w.run(phase)
			}
		}
	}
}

func (w *World) advance() {
	w.state.Clock.Tick++
	w.state.Expire(w.state.Clock.Tick)
	w.state.Rearranged()
}
