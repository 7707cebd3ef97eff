package collide

import (
	"math/bits"

	"github.com/jostle/jostle/internal/reuse"
)

// index maps keys to numbers by open addressing. It is refilled in every tick,
// where it takes a quarter of a map's time.
type index struct {
	slots []slot
	shift int
}

type slot struct {
	key   uint64
	value int32 // plus 1, so that 0 is an empty slot
}

const absent = -1

// reset empties it, and makes room for so many keys.
func (x *index) reset(keys int) {
	size := bits.Len(uint(2*keys + 1))
	x.slots, x.shift = reuse.Zeroed(x.slots, 1<<size), 64-size
}

func (x *index) find(key uint64) *slot {
	const golden = 0x9e3779b97f4a7c15
	for i := int(key * golden >> x.shift); ; i = (i + 1) & (len(x.slots) - 1) {
		if s := &x.slots[i]; s.value == 0 || s.key == key {
			return s
		}
	}
}

func (x *index) put(key uint64, value int32) { *x.find(key) = slot{key, value + 1} }

// get returns a key's number, or absent.
func (x *index) get(key uint64) int32 { return x.find(key).value - 1 }

func pairKey(a, b int32) uint64 { return uint64(a)<<32 | uint64(b) }

func linkKey(a, b int32) uint64 { return pairKey(min(a, b), max(a, b)) }
