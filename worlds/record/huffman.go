package record

import (
	"encoding/binary"
	"math"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"

	"github.com/jostle/jostle/internal/parallel"
)

// huffman writes zstd frames that hold only literals (RFC 8878, 3.1.1). A crowd's
// strays are noise, in which a search for repeats takes most of the time and finds none.
type huffman struct {
	scratch []huff0.Scratch // by worker
	blocks  [][]byte

	trial   []byte
	suited  bool
	untried int // how many more blocks of frames that verdict stands for
}

// suits reports whether a block is large, and a sample of it gains too little from a full encoder.
func (h *huffman) suits(kind byte, data []byte, full *zstd.Encoder) bool {
	const largeFrames, largeSnapshot, tryEvery = 512 << 10, 4 << 20, 8
	switch {
	case uint64(len(data)) > math.MaxUint32:
		return false
	case kind == snapshotBlock:
		// A search would hold up the frames behind it for several ticks, which is worth more bytes.
		return len(data) >= largeSnapshot && h.loss(data, full) < 2.5
	case kind != moreBlock && kind != keyBlock || len(data) < largeFrames:
		return false
	}
	if h.untried--; h.untried < 0 {
		h.suited, h.untried = h.loss(data, full) < 1.05, tryEvery-1
	}
	return h.suited
}

// loss returns how many times as large samples of data are without a full encoder.
func (h *huffman) loss(data []byte, full *zstd.Encoder) float64 {
	const samples, sampleSize = 8, 4 << 10
	var literal, searched int
	for i := range samples {
		sample := data[i*(len(data)/samples):][:sampleSize]
		h.trial = full.EncodeAll(sample, h.trial[:0])
		searched += len(h.trial)
		h.trial = h.appendFrame(h.trial[:0], sample, nil)
		literal += len(h.trial)
	}
	return float64(literal) / float64(searched)
}

// appendFrame takes from one byte to under 4 GiB. The pool may be nil.
func (h *huffman) appendFrame(out, data []byte, pool *parallel.Pool) []byte {
	const (
		frameMagic    = "\x28\xb5\x2f\xfd"
		singleSegment = 0xa0 // with a size of 4 bytes
		blockSize     = 64 << 10
	)
	out = binary.LittleEndian.AppendUint32(append(append(out, frameMagic...), singleSegment), uint32(len(data)))
	n := (len(data) + blockSize - 1) / blockSize
	h.blocks = append(h.blocks, make([][]byte, max(n-len(h.blocks), 0))...)
	if len(h.scratch) < pool.Workers() {
		h.scratch = make([]huff0.Scratch, pool.Workers())
	}
	pool.Run(n, func(worker, i int) {
		some := data[i*blockSize : min((i+1)*blockSize, len(data))]
		h.blocks[i] = appendBlock(h.blocks[i][:0], some, &h.scratch[worker])
	})
	h.blocks[n-1][0] |= 1 // which marks the last
	for _, block := range h.blocks[:n] {
		out = append(out, block...)
	}
	return out
}

func appendBlock(out, data []byte, scratch *huff0.Scratch) []byte {
	const (
		compressed   = 2 // the type of a block, and of its literals; that of a raw block is 0
		fourStreams  = 3 // with sizes of 18 bits
		literalsHead = 5
		noSequences  = 0
	)
	scratch.Reuse = huff0.ReusePolicyNone
	coded, _, err := huff0.Compress4X(data, scratch)
	size := literalsHead + len(coded) + 1
	if err != nil || size >= len(data) {
		return append(appendLow(out, uint64(len(data))<<3, 3), data...)
	}
	out = appendLow(out, compressed<<1|uint64(size)<<3, 3)
	out = appendLow(out, compressed|fourStreams<<2|uint64(len(data))<<4|uint64(len(coded))<<22, literalsHead)
	return append(append(out, coded...), noSequences)
}

// appendLow appends the low bytes of a number.
func appendLow(out []byte, n uint64, bytes int) []byte {
	return binary.LittleEndian.AppendUint64(out, n)[:len(out)+bytes]
}
