package record

import (
	"math"
	"math/bits"
	"unsafe"
)

// A stamp is a checksum of what seldom changes in a batch. While it stays the same, those channels are not read.

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db) // as in wyhash
	return high ^ low
}

func address[T any](asset *T) uint64 { return uint64(uintptr(unsafe.Pointer(asset))) }

func stampOn(stamp, id uint64, index uint32, scale float32, radius float64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return stamp*odd + mix(id*odd+math.Float64bits(radius), uint64(index)<<32|uint64(math.Float32bits(scale)))
}

func stampOfEntities(entities []entity) (stamp uint64) {
	for i := range entities {
		e := &entities[i]
		stamp = stampOn(stamp+mix(address(e.Character), address(e.Ramp)), e.ID, e.Index, e.Stride.Scale, e.Radius)
	}
	return stamp
}

func stampOfBare(b *batch) uint64 {
	stamp, strides, agents := address(b.Character), b.Strides[:len(b.Who)], b.Agents[:len(b.Who)]
	for i, who := range b.Who {
		stamp = stampOn(stamp, who.ID, who.Index, strides[i].Scale, agents[i].Radius)
	}
	return stamp
}
