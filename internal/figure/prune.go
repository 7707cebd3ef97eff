package figure

import (
	"math"
	"slices"
)

// Still reports whether a track's keys differ by no more than rounding.
func (t *Track) Still() bool {
	width := t.Property.Width()
	first, none := t.Values[:width], make([]float32, width)
	if t.Curve == Cubic {
		first = t.Values[width : 2*width]
	}
	for i := 0; i*width < len(t.Values); i++ {
		want := first
		if t.Curve == Cubic && i%3 != 1 {
			want = none
		}
		if !alike(t.Values[i*width:][:width], want) {
			return false
		}
	}
	return true
}

func alike(a, b []float32) bool {
	var size, apart float64
	for i := range a {
		size, apart = max(size, math.Abs(float64(a[i]))), max(apart, math.Abs(float64(a[i]-b[i])))
	}
	return apart <= 2e-6*size
}

// Prune drops the tracks that hold a bone at rest, and leaves one key to others
// that are still. Tools key everything, so that is most of them.
func (c *Clip) Prune(bones []Bone) {
	kept := c.Tracks[:0]
	for _, t := range c.Tracks {
		if t.Still() {
			held, rest := bones[t.Bone].Rest, Track{Property: t.Property}
			rest.Add(0, held)
			t.Sample(0, &held)
			t = Track{Bone: t.Bone, Property: t.Property}
			if t.Add(0, held); alike(t.Values, rest.Values) {
				continue
			}
		}
		kept = append(kept, t)
	}
	c.Tracks = slices.Clone(kept)
}
