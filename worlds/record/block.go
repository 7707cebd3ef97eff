package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/internal/parallel"
)

// A recording is its magic and then blocks, as docs/recordings.md lays out.
const (
	magic      = "\x89JREC\r\n\x1a"
	headerSize = 29
	sealedSize = headerSize - 4 // what the header's own checksum covers
	maxPayload = math.MaxUint32
)

// The kinds of block.
const (
	manifestBlock = 'M'
	fileBlock     = 'F' // one for each file of the manifest
	assetsBlock   = 'A' // meshes and the like, before the frames that use them
	snapshotBlock = 'S' // the world at the next frame
	jumpBlock     = 'J' // as keyBlock, but its first frame comes of the snapshot, and not of a step
	keyBlock      = 'K' // frames, which need none before them
	moreBlock     = 'D' // frames that go on from those before
	endBlock      = 'E'
)

// block is a header, and where it lies.
type block struct {
	kind     byte
	count    int   // of its frames or assets
	tick     int64 // of its first frame
	length   int64 // of its payload
	checksum uint64
	offset   int64
}

func (b block) end() int64 { return b.offset + headerSize + b.length }

func (b block) damaged() error {
	return fmt.Errorf("the recording is damaged in the block at byte %d", b.offset)
}

type blockWriter struct {
	out     io.Writer
	encoder *zstd.Encoder
	huffman huffman
	buffer  []byte
	seal    uint32 // runs through every header, so that a block cannot be lost or moved
}

// begin writes the magic.
func (w *blockWriter) begin() (err error) {
	w.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithZeroFrames(true), zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true), zstd.WithSingleSegment(true))
	if err != nil {
		return err
	}
	_, err = io.WriteString(w.out, magic)
	return err
}

// prepare returns what writes a block, on any goroutine. If the caller has several workers, they first do what can
// be shared out. That costs less than to have a goroutine take one's core, and its caches, during a tick.
func (w *blockWriter) prepare(b block, data []byte, pool *parallel.Pool) func() error {
	w.buffer = append(w.buffer[:0], make([]byte, headerSize)...)
	noise := w.huffman.suits(b.kind, data, w.encoder)
	if noise && pool.Workers() > 1 {
		w.buffer = w.huffman.appendFrame(w.buffer, data, pool)
		return func() error { return w.send(b, data) }
	}
	return func() error {
		if noise {
			w.buffer = w.huffman.appendFrame(w.buffer, data, nil)
		} else {
			w.buffer = w.encoder.EncodeAll(data, w.buffer)
		}
		return w.send(b, data)
	}
}

func (w *blockWriter) write(b block, data []byte) error { return w.prepare(b, data, nil)() }

// send writes the buffer, in which data has been compressed.
func (w *blockWriter) send(b block, data []byte) error {
	header, payload := w.buffer[:headerSize], w.buffer[headerSize:]
	if uint64(max(len(payload), len(data))) > maxPayload {
		return errors.New("a block of the recording is over the limit of 4 GiB")
	}
	header[0] = b.kind
	binary.LittleEndian.PutUint32(header[1:], uint32(b.count))
	binary.LittleEndian.PutUint64(header[5:], uint64(b.tick))
	binary.LittleEndian.PutUint32(header[13:], uint32(len(payload)))
	binary.LittleEndian.PutUint64(header[17:], xxh3.Hash(payload))
	w.seal = crc32.Update(w.seal, crc32.IEEETable, header[:sealedSize])
	binary.LittleEndian.PutUint32(header[sealedSize:], w.seal)
	_, err := w.out.Write(w.buffer)
	return err
}

// errCut is the error of a file that ends within a block, or before the last.
var errCut = errors.New("the recording was cut short")

type blockReader struct {
	in      io.ReaderAt
	size    int64
	decoder *zstd.Decoder
	offset  int64 // of the next block
	seal    uint32
}

// begin reads the magic.
func (r *blockReader) begin() (err error) {
	start, err := r.take(0, int64(len(magic)))
	if err != nil && !errors.Is(err, errCut) {
		return err
	}
	if string(start) != magic {
		return errors.New("this is not a Jostle recording")
	}
	r.offset = int64(len(magic))
	r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPayload), zstd.WithDecoderMaxWindow(maxPayload))
	return err
}

func (r *blockReader) take(offset, n int64) ([]byte, error) {
	if n > r.size-offset {
		return nil, errCut
	}
	data := make([]byte, n)
	if got, err := r.in.ReadAt(data, offset); got < len(data) {
		return nil, err
	}
	return data, nil
}

// next checks the next block, and returns its header.
func (r *blockReader) next() (block, error) {
	b := block{offset: r.offset}
	header, err := r.take(r.offset, headerSize)
	if err != nil {
		return b, err
	}
	// With a checksum of its own, a damaged length is not taken for an early end.
	if r.seal = crc32.Update(r.seal, crc32.IEEETable, header[:sealedSize]); r.seal != binary.LittleEndian.Uint32(header[sealedSize:]) {
		return b, b.damaged()
	}
	b.kind, b.count, b.tick = header[0], int(binary.LittleEndian.Uint32(header[1:])), int64(binary.LittleEndian.Uint64(header[5:]))
	b.length, b.checksum = int64(binary.LittleEndian.Uint32(header[13:])), binary.LittleEndian.Uint64(header[17:])
	r.offset = b.end()
	_, err = r.payload(b)
	return b, err
}

// ending returns an end block that may follow the last block that was read.
func (r *blockReader) ending() (io.Reader, error) {
	out := new(bytes.Buffer)
	w := blockWriter{out: out, seal: r.seal}
	if err := w.begin(); err != nil {
		return nil, err
	}
	out.Reset()
	return out, w.write(block{kind: endBlock}, nil)
}

func (r *blockReader) payload(b block) ([]byte, error) {
	payload, err := r.take(b.offset+headerSize, b.length)
	if err == nil && (xxh3.Hash(payload) != b.checksum || !plausible(payload, b.count)) {
		return nil, b.damaged()
	}
	return payload, err
}

// contents returns what a block holds.
func (r *blockReader) contents(b block) ([]byte, error) {
	payload, err := r.payload(b)
	if err != nil {
		return nil, err
	}
	data, err := r.decoder.DecodeAll(payload, nil)
	if err != nil {
		return nil, b.damaged()
	}
	return data, nil
}

// plausible reports whether a zstd frame could hold as much as it claims, which the decoder would set aside, and a count of things.
func plausible(frame []byte, count int) bool {
	const bestRatio = 128 << 10 / 4 // no block of 4 bytes yields over 128 KiB
	var header zstd.Header
	return header.Decode(frame) == nil && header.FrameContentSize <= bestRatio*uint64(len(frame)) && uint64(count) <= header.FrameContentSize
}
