package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jostle/jostle/ecs"
)

type vector struct{ X, Y, Z float64 }

func Example() {
	var w ecs.World
	health := ecs.Register[int32](&w, "health")
	shielded := ecs.Register[struct{}](&w, "shielded")
	for _, points := range []int32{5, 20, 30} {
		*health.Get(&w, w.Spawn(health.ID())) = points
	}
	w.Spawn(health.ID(), shielded.ID())

	for e, points := range ecs.Each(w.Query(health.ID()).Without(shielded.ID()), health) {
		if *points -= 10; *points <= 0 {
			_ = w.Despawn(e) // waits until the loop ends
		}
	}
	fmt.Println(w.Len())
	// Output: 3
}

//go:noinline
func moveSlices(positions, velocities []vector) {
	for i := range positions {
		p, v := &positions[i], &velocities[i]
		p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
	}
}

//go:noinline
func moveQuery(q *ecs.Query, position, velocity ecs.Component[vector]) {
	for p, v := range ecs.Each2(q, position, velocity) {
		p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
	}
}

// BenchmarkQuery times a query in turn with a loop over plain slices.
func BenchmarkQuery(b *testing.B) {
	const n = 100_000
	for _, churn := range []int{0, 5 * n} {
		b.Run(fmt.Sprint("churn=", churn), func(b *testing.B) {
			var w ecs.World
			position, velocity := ecs.Register[vector](&w, "position"), ecs.Register[vector](&w, "velocity")
			tag := ecs.Register[struct{}](&w, "tag")
			entities := make([]ecs.Entity, n)
			for i := range entities {
				entities[i] = w.Spawn(position.ID(), velocity.ID())
			}
			draw := rand.New(rand.NewPCG(1, 2))
			for range churn {
				i := draw.IntN(n)
				_ = w.Despawn(entities[i])
				entities[i] = w.Spawn(position.ID(), velocity.ID())
				_ = tag.Add(&w, entities[draw.IntN(n)], struct{}{})
			}
			q, positions, velocities := w.Query(position.ID(), velocity.ID()), make([]vector, n), make([]vector, n)
			for i := range velocities {
				velocities[i].X = 1 // untouched pages would all be one page of zeros
			}
			var ours, plain time.Duration
			for b.Loop() {
				start := time.Now()
				moveQuery(q, position, velocity)
				middle := time.Now()
				moveSlices(positions, velocities)
				ours, plain = ours+middle.Sub(start), plain+time.Since(middle)
			}
			b.ReportMetric(float64(ours)/float64(b.N*n), "ns/entity")
			b.ReportMetric(float64(ours)/float64(plain), "x-slices")
		})
	}
}
