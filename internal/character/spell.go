package character

import "slices"

// quantile returns the value that a share of the others are under, or 0 if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// spell is a run of equal entries in a loop.
type spell struct{ start, length int }

// spells lists the runs of a value. A loop that never changes has none.
func spells(loop []bool, value bool) (all []spell) {
	n := len(loop)
	for i := range loop {
		if loop[i] == value && loop[(i+n-1)%n] != value {
			s := spell{i, 1}
			for loop[(i+s.length)%n] == value {
				s.length++
			}
			all = append(all, s)
		}
	}
	return all
}

// mend turns over the runs of a value that are no longer than a length.
func mend(loop []bool, value bool, length int) {
	for _, s := range spells(loop, value) {
		for i := 0; i < s.length && s.length <= length; i++ {
			loop[(s.start+i)%len(loop)] = !value
		}
	}
}
