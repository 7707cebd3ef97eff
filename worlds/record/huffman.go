package record

import (
	"encoding/binary"
	"math"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"
)

// huffman writes zstd frames that hold only literals (RFC 8878, 3.1.1). A crowd's
// strays are noise, in which a search for repeats takes most of the time and finds none.
type huffman struct {
	scratch       huff0.Scratch
	sample, trial []byte
}

// suits reports whether data is large, and a sample of it gains next to nothing from a full encoder.
func (h *huffman) suits(data []byte, full *zstd.Encoder) bool {
	const large, samples, sampleSize = 512 << 10, 8, 4 << 10
	if len(data) < large || uint64(len(data)) > math.MaxUint32 {
		return false
	}
	h.sample = h.sample[:0]
	for i := range samples {
		h.sample = append(h.sample, data[i*(len(data)/samples):][:sampleSize]...)
	}
	h.trial = full.EncodeAll(h.sample, h.trial[:0])
	best := len(h.trial)
	h.trial = h.appendFrame(h.trial[:0], h.sample)
	return len(h.trial) < best+best/20
}

// appendFrame takes from one byte to under 4 GiB.
func (h *huffman) appendFrame(out, data []byte) []byte {
	const (
		frameMagic    = "\x28\xb5\x2f\xfd"
		singleSegment = 0xa0 // with a size of 4 bytes
		blockSize     = 64 << 10
	)
	out = binary.LittleEndian.AppendUint32(append(append(out, frameMagic...), singleSegment), uint32(len(data)))
	for ; len(data) > blockSize; data = data[blockSize:] {
		out = h.appendBlock(out, data[:blockSize], 0)
	}
	return h.appendBlock(out, data, 1)
}

func (h *huffman) appendBlock(out, data []byte, last uint64) []byte {
	const (
		compressed   = 2 // the type of a block, and of its literals; that of a raw block is 0
		fourStreams  = 3 // with sizes of 18 bits
		literalsHead = 5
		noSequences  = 0
	)
	h.scratch.Reuse = huff0.ReusePolicyNone
	coded, _, err := huff0.Compress4X(data, &h.scratch)
	size := literalsHead + len(coded) + 1
	if err != nil || size >= len(data) {
		return append(appendLow(out, last|uint64(len(data))<<3, 3), data...)
	}
	out = appendLow(out, last|compressed<<1|uint64(size)<<3, 3)
	out = appendLow(out, compressed|fourStreams<<2|uint64(len(data))<<4|uint64(len(coded))<<22, literalsHead)
	return append(append(out, coded...), noSequences)
}

// appendLow appends the low bytes of a number.
func appendLow(out []byte, n uint64, bytes int) []byte {
	return binary.LittleEndian.AppendUint64(out, n)[:len(out)+bytes]
}
