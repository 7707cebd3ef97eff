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

		// Each agent wants a velocity, the crowd amends it, and the ground has the last word.
		b.steer.Intend,
		b.avoid.Sort,
		b.avoid.GiveWay,
		b.avoid.Separate,
		b.terrain.Move,
		b.avoid.Tidy,

		w.advance,
	}
}

func (w *World) advance() {
	w.state.Clock.Tick++
	w.state.Expire(w.state.Clock.Tick)
}
