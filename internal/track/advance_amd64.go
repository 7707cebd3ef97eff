//go:build amd64 && !purego

package track

import "golang.org/x/sys/cpu"

func advance(values, past, slopes []int32, strays []uint32, halves, fars []byte) (strayed, moved bool) {
	n := 0
	if cpu.X86.HasAVX2 && len(values) >= 8 {
		n = len(values) &^ 7
		if strayed, moved = advanceAVX2(values[:n], past, slopes, strays, halves, fars); n == len(values) {
			return strayed, moved
		}
	}
	restStrayed, restMoved := advancePlain(values[n:], past[n:], slopes[n:], strays[n:], halves[n/2:], fars[n/8:])
	return strayed || restStrayed, moved || restMoved
}

//go:noescape
func advanceAVX2(values, past, slopes []int32, strays []uint32, halves, fars []byte) (strayed, moved bool)
