package behave_test

import "testing"

// fiveTransitions has five that apply in every state, and of which none searches for neighbours.
const fiveTransitions = `
states:
  idle: {}
  walk: {enter: {set: {energy: energy - 1}}}
  rest: {enter: {set: {energy: 20}}}
transitions:
  - {from: [idle, walk, rest], to: rest, when: energy <= 0}
  - {from: [idle, walk, rest], to: walk, event: alarm, delay: 0s..0.5s}
  - {from: [idle, walk, rest], to: idle, when: x > 300 and time_in_state > 3 or z < -1}
  - {from: [idle, walk, rest], to: idle, when: chance(0.1)}
  - {from: [idle, walk, rest], to: {idle: 1, walk: 3}, after: 2s..5s}
`

// benchmark reports the time of Choose and Act on one thread, over rounds of so many ticks.
func benchmark(b *testing.B, behaviour string, ticks int) {
	const agents = 100_000
	r := newRig(b, behaviour, agents, 1)
	r.run(b, ticks)
	b.ReportAllocs()
	for b.Loop() {
		r.run(b, ticks)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ticks*agents), "ns/agent")
}

// BenchmarkFiveTransitions takes in one alarm in each round.
func BenchmarkFiveTransitions(b *testing.B) { benchmark(b, fiveTransitions, 150) }

// BenchmarkSenses includes building the grid of the group that is searched, in every tick.
func BenchmarkSenses(b *testing.B) {
	for _, sense := range []struct{ name, when string }{
		{"nearest of an empty group", "distance(nearest(absent)) < 0"},
		{"nearest of a far group", "distance(nearest(far)) < 0"},
		{"nearest of its own group", "distance(nearest(people)) < 0"},
		{"count of an empty group", "count(absent, 3) < 0"},
		{"count of a far group", "count(far, 3) < 0"},
		{"count of its own group", "count(people, 3) < 0"},
	} {
		b.Run(sense.name, func(b *testing.B) {
			benchmark(b, "states: {a: {}, b: {}}\ntransitions: {from: a, to: b, when: '"+sense.when+"'}", 1)
		})
	}
}
