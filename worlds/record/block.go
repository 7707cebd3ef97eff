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

func (w *blockWriter) write(kind byte, data []byte) (err error) {
	if w.encoder == nil {
		if w.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true)); err != nil {
			return err
		}
		if _, err := io.WriteString(w.out, magic); err != nil {
			return err
		}
	}
	w.buffer = w.encoder.EncodeAll(data, append(w.buffer[:0], make([]byte, headerSize)...))
	header, payload := w.buffer[:headerSize], w.buffer[headerSize:]
	if uint64(max(len(payload), len(data))) > maxPayload {
		return errors.New("a block of the recording is over the limit of 4 GiB")
	}
	header[0] = kind
	binary.LittleEndian.PutUint32(header[1:], uint32(len(payload)))
	binary.LittleEndian.PutUint64(header[5:], xxh3.Hash(payload))
	binary.LittleEndian.PutUint32(header[13:], crc32.ChecksumIEEE(header[:13]))
	_, err = w.out.Write(w.buffer)
	return err
}

// errCut is the error of a file that ends within a block, or before the last.
var errCut = errors.New("the recording was cut short")

type blockReader struct {
	in           io.ReaderAt
	offset, size int64
	decoder      *zstd.Decoder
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
	// The decoder would set aside whatever size a frame claims. No block of 4 bytes yields over 128 KiB.
	const bestRatio = 128 << 10 / 4
	var frame zstd.Header
	if xxh3.Hash(payload) != binary.LittleEndian.Uint64(header[5:]) || frame.Decode(payload) != nil || frame.FrameContentSize > bestRatio*uint64(len(payload)) {
		return 0, nil, r.damaged(start)
	}
	if r.decoder == nil {
		if r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPayload)); err != nil {
			return 0, nil, err
		}
	}
	if data, err = r.decoder.DecodeAll(payload, nil); err != nil {
		return 0, nil, r.damaged(start)
	}
	return header[0], data, nil
}
