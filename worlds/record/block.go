// Package record writes a run to a .jrec file, and plays it again to the bit.
//
// A recording holds the scene with every file that it used, each command with
// its tick, and each tick's hash. It is written as the run goes, so one that is
// cut short is good as far as it is whole.
package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

// A recording is its magic and then blocks. A block is little-endian:
//
//	kind      1 byte
//	length    4 bytes, of the payload
//	checksum  8 bytes: XXH3 of the payload
//	checksum  4 bytes: CRC-32 of the above, so that a damaged length is not taken for an early end
//	payload   one zstd frame
const (
	magic      = "\x89JREC\r\n\x1a"
	headerSize = 17
	maxPayload = 1<<32 - 1
)

// The kinds of block, in the order in which they may come.
const (
	manifestBlock = 'M' // a manifest, as JSON
	fileBlock     = 'F' // one for each file of the manifest
	snapshotBlock = 'S' // the world is taken to this
	ticksBlock    = 'T' // for each tick: a count of commands, each one's length and bytes, and the hash
	endBlock      = 'E'
)

const (
	// formatVersion changes with the layout.
	formatVersion = 1
	// simulationVersion changes with anything that changes a result.
	simulationVersion = 1
)

type manifest struct {
	Format     int      `json:"format"`
	Simulation int      `json:"simulation"`
	Scene      string   `json:"scene"`
	Files      []string `json:"files"`
	Set        []string `json:"set"`
	Tick       int64    `json:"tick"` // at which it starts; after 0, a snapshot follows the files
	Hash       uint64   `json:"hash,string"`
}

type blockWriter struct {
	out     io.Writer
	encoder *zstd.Encoder
	buffer  []byte
}

// begin writes the magic.
func (w *blockWriter) begin() (err error) {
	w.encoder, err = zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	if err != nil {
		return err
	}
	_, err = io.WriteString(w.out, magic)
	return err
}

func (w *blockWriter) write(kind byte, data []byte) error {
	w.buffer = w.encoder.EncodeAll(data, append(w.buffer[:0], make([]byte, headerSize)...))
	header, payload := w.buffer[:headerSize], w.buffer[headerSize:]
	if uint64(max(len(payload), len(data))) > maxPayload {
		return errors.New("a block of the recording is over the limit of 4 GiB")
	}
	header[0] = kind
	binary.LittleEndian.PutUint32(header[1:], uint32(len(payload)))
	binary.LittleEndian.PutUint64(header[5:], xxh3.Hash(payload))
	binary.LittleEndian.PutUint32(header[13:], crc32.ChecksumIEEE(header[:13]))
	_, err := w.out.Write(w.buffer)
	return err
}

// errCut is the error of a file that ends within a block, or before the last.
var errCut = errors.New("the recording was cut short")

type blockReader struct {
	in           io.ReaderAt
	offset, size int64
	decoder      *zstd.Decoder
}

// begin reads the magic.
func (r *blockReader) begin() (err error) {
	start, err := r.take(int64(len(magic)))
	if err != nil && !errors.Is(err, errCut) {
		return err
	}
	if string(start) != magic {
		return errors.New("this is not a Jostle recording")
	}
	r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPayload))
	return err
}

func (r *blockReader) damaged(at int64) error {
	return fmt.Errorf("the recording is damaged in the block at byte %d", at)
}

func (r *blockReader) take(n int64) ([]byte, error) {
	if n > r.size-r.offset {
		return nil, errCut
	}
	data := make([]byte, n)
	if got, err := r.in.ReadAt(data, r.offset); got < len(data) {
		return nil, err
	}
	r.offset += n
	return data, nil
}

// read returns the next block.
func (r *blockReader) read() (kind byte, data []byte, err error) {
	start := r.offset
	header, err := r.take(headerSize)
	if err != nil {
		return 0, nil, err
	}
	if crc32.ChecksumIEEE(header[:13]) != binary.LittleEndian.Uint32(header[13:]) {
		return 0, nil, r.damaged(start)
	}
	payload, err := r.take(int64(binary.LittleEndian.Uint32(header[1:])))
	if err != nil {
		return 0, nil, err
	}
	if xxh3.Hash(payload) != binary.LittleEndian.Uint64(header[5:]) || !plausible(payload) {
		return 0, nil, r.damaged(start)
	}
	data, err = r.decoder.DecodeAll(payload, nil)
	if err != nil {
		return 0, nil, r.damaged(start)
	}
	return header[0], data, nil
}

// expect returns the next block, which must be of a kind.
func (r *blockReader) expect(wanted byte) ([]byte, error) {
	start := r.offset
	kind, data, err := r.read()
	if err == nil && kind != wanted {
		return nil, r.damaged(start)
	}
	return data, err
}

// plausible reports whether a frame could hold as much as it claims, which the decoder would set aside.
func plausible(frame []byte) bool {
	const bestRatio = 128 << 10 / 4 // no block of 4 bytes yields over 128 KiB
	var header zstd.Header
	return header.Decode(frame) == nil && header.FrameContentSize <= bestRatio*uint64(len(frame))
}
