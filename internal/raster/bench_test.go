package raster

import "testing"

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name  string
		scene func() *Scene
	}{
		{"plaza", plaza},
		{"1000 balls", func() *Scene { return balls(1000) }},
		{"100000 figures", func() *Scene { return &Scene{Floor: true, Figures: people(100_000, 400, flat)} }},
		{"1000000 figures", func() *Scene { return &Scene{Floor: true, Figures: people(1_000_000, 1200, flat)} }},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, s := NewRenderer(960, 540), c.scene()
			r.Draw(s)
			b.ReportAllocs()
			for b.Loop() {
				r.Draw(s)
			}
		})
	}
}

// BenchmarkSet is what a frame costs when its props have changed.
func BenchmarkSet(b *testing.B) {
	r, s := NewRenderer(960, 540), plaza()
	r.Draw(s)
	for b.Loop() {
		s.Props[1].Color.R++
		r.Draw(s)
	}
}

func BenchmarkModelOfHalfAMillionFaces(b *testing.B) {
	for b.Loop() {
		terrain(90, 707, hills)
	}
}
