package worlds

// tick returns the whole of a tick, in order.
func (b *builder) tick(w *World) []func() {
	return []func(){
		// What comes from outside happens as the tick begins.
		w.obey,
		b.timeline.Play,
		b.population.Settle,

		// Behaviours read that one state of the world, and then act on it.
		b.behave.Choose,
		b.behave.Act,
		b.population.Grow,
		b.settings.Apply,

		// Everyone steers by that same state, before anyone moves.
		b.steer.Intend,
		b.steer.Urge,

		// The crowd amends each agent's velocity, and the ground has the last word.
		b.avoid.Sort,
		b.avoid.GiveWay,
		b.avoid.Separate,
		b.terrain.Move,
		b.avoid.Tidy,

		// Then those who live on surfaces.
		b.walk.Choose,
		b.walk.Move,
		b.roll.Roll,
		b.sand.Press,

		w.advance,
	}
}

func (w *World) advance() {
	w.state.Clock.Tick++
	w.state.Expire(w.state.Clock.Tick)
}
