package track

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"

	"github.com/jostle/jostle/internal/prefetch"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/wire"
)

// A stray is how far a value is from its prediction, in zigzag order: 0, -1, 1, -2 and so on. All sums wrap at 32 bits.

func zigzag(d int32) uint32   { return uint32(d<<1) ^ uint32(d>>31) }
func unzigzag(z uint32) int32 { return int32(z>>1) ^ -int32(z&1) }

func asText(values []int32) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}

// learn moves a lane on to new values, and reports whether any strays. If so, the scratch says how.
func (l *lane) learn(x *Scratch, values []int32, smooth bool) bool {
	n := len(values)
	if len(l.values) == 0 {
		// If each is the same as the next, then all are the same as the first.
		if n == 0 || values[0] == 0 && asText(values[1:]) == asText(values[:n-1]) {
			return false
		}
		l.fit(n, smooth)
	}
	prefetch.All(l.values)
	prefetch.All(l.slopes)
	if !l.moving && asText(values) == asText(l.values) {
		return false
	}
	slopes := l.slopes
	if !smooth {
		x.flat = reuse.Zeroed(x.flat, n)
		slopes = x.flat
	}
	x.halves, x.fars = reuse.Resized(x.halves, (n+1)/2), reuse.Zeroed(x.fars, (n+63)/64*8)
	strayed, moved := advance(values, l.values[:n], slopes[:n], x.strays[:n], x.halves, x.fars)
	l.moving = smooth && moved
	return strayed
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
func (x *Scratch) appendStrays(out []byte) []byte {
	out = append(out, x.halves...)
	for at := 0; at < len(x.fars); at += 8 {
		for marks := binary.LittleEndian.Uint64(x.fars[at:]); marks != 0; marks &= marks - 1 {
			out = binary.AppendUvarint(out, uint64(x.strays[8*at+bits.TrailingZeros64(marks)]-far))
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
