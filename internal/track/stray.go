package track

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/jostle/jostle/internal/wire"
)

// A stray is how far a value is from its prediction, in zigzag order: 0, -1, 1, -2 and so on. All sums wrap at 32 bits.

func zigzag(d int32) uint32   { return uint32(d<<1) ^ uint32(d>>31) }
func unzigzag(z uint32) int32 { return int32(z>>1) ^ -int32(z&1) }

func asText(values []int32) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}

// learn moves a lane on to new values, and reports whether any strays.
func (l *lane) learn(values []int32, strays []uint32, smooth bool) bool {
	n := len(values)
	if len(l.values) == 0 {
		// If each is the same as the next, then all are the same as the first.
		if n == 0 || values[0] == 0 && asText(values[1:]) == asText(values[:n-1]) {
			return false
		}
		l.fit(n, smooth)
	}
	if !l.moving && asText(values) == asText(l.values) {
		return false
	}
	past, strays := l.values[:n], strays[:n]
	if !smooth {
		for i, v := range values {
			strays[i], past[i] = zigzag(v-past[i]), v
		}
		return true
	}
	var strayed uint32
	var moved int32
	slopes := l.slopes[:n]
	for i, v := range values {
		slope := v - past[i]
		stray := zigzag(slope - slopes[i])
		past[i], slopes[i], strays[i] = v, slope, stray
		strayed, moved = strayed|stray, moved|slope
	}
	l.moving = moved != 0
	return strayed != 0
}

// follow undoes learn.
func (l *lane) follow(strays []uint32, smooth bool) {
	l.fit(len(strays), smooth)
	to := l.values
	if smooth {
		to, l.moving = l.slopes, true
	}
	for i, stray := range strays {
		to[i] += unzigzag(stray)
	}
	l.coast()
}

// coast moves a lane on as predicted.
func (l *lane) coast() {
	if !l.moving {
		return
	}
	var moved int32
	for i, slope := range l.slopes {
		l.values[i] += slope
		moved |= slope
	}
	l.moving = moved != 0
}

// far is the half byte of a stray that does not fit in one.
const far = 15

// appendStrays appends half a byte for each, low half first, and then how far past far those are that reach it, as varints.
// The list has an even length.
func appendStrays(out []byte, strays []uint32, n int) []byte {
	clear(strays[n:])
	start := len(out)
	out = slices.Grow(out, len(strays)/2)[:start+len(strays)/2]
	var most uint32
	for i, halves := 0, out[start:]; i < len(halves); i++ {
		low, high := strays[2*i], strays[2*i+1]
		halves[i], most = byte(min(low, far)|min(high, far)<<4), max(most, low, high)
	}
	if most < far {
		return out
	}
	for _, stray := range strays {
		if stray >= far {
			out = binary.AppendUvarint(out, uint64(stray-far))
		}
	}
	return out
}

func readStrays(in *wire.Reader, strays []uint32, n int) {
	for i, halves := range in.Take(len(strays) / 2) {
		strays[2*i], strays[2*i+1] = uint32(halves&far), uint32(halves>>4)
	}
	for i, stray := range strays[:n] {
		if stray == far {
			strays[i] += uint32(min(in.Uint(), math.MaxUint32))
		}
	}
}
