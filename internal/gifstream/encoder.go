package gifstream

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// The blocks and flags of GIF89a (CompuServe 1990).
const (
	extension      = 0x21
	graphicControl = 0xf9
	application    = 0xff
	imageSeparator = 0x2c
	trailer        = 0x3b

	fullTable       = 0x80 | 7 // a table of 256 colours follows
	eightBitColour  = 7 << 4
	leaveInPlace    = 1 << 2
	hasTransparency = 1

	bitsPerIndex    = 8
	longestSubBlock = 255
)

// An encoder lays out the bytes of the file, and writes once a frame.
type encoder struct {
	out        io.Writer
	global     []colour // the table in the header; nil before that is written
	buffer     []byte
	compressor lzw.Writer
	compressed flushable
}

// flushable is a buffer that lzw writes to directly, and need not wrap afresh each frame.
type flushable struct{ bytes.Buffer }

func (*flushable) Flush() error { return nil }

// frame writes an area of the screen's patch, to show for a delay in centiseconds.
func (e *encoder) frame(s *screen, area image.Rectangle, delay int) error {
	b, colours := e.buffer[:0], s.palette.colours
	flags := byte(leaveInPlace | hasTransparency)
	if e.global == nil {
		e.global, flags = slices.Clone(colours), leaveInPlace
		b = appendHeader(b, s.size, colours)
	}
	b = append(appendWords(append(b, extension, graphicControl, 4, flags), delay), unchanged, 0)
	b = appendWords(append(b, imageSeparator), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	if slices.Equal(colours, e.global) {
		b = append(b, 0)
	} else {
		b = appendTable(append(b, fullTable), colours)
	}

	e.compressed.Reset()
	e.compressor.Reset(&e.compressed, lzw.LSB, bitsPerIndex)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if _, err := e.compressor.Write(s.patch[y*s.size.X:][area.Min.X:area.Max.X]); err != nil {
			return err
		}
	}
	if err := e.compressor.Close(); err != nil {
		return err
	}
	b = append(b, bitsPerIndex)
	for block := range slices.Chunk(e.compressed.Bytes(), longestSubBlock) {
		b = append(append(b, byte(len(block))), block...)
	}
	e.buffer = append(b, 0)
	_, err := e.out.Write(e.buffer)
	return err
}

func (e *encoder) end() error {
	_, err := e.out.Write([]byte{trailer})
	return err
}

func appendHeader(b []byte, size image.Point, colours []colour) []byte {
	b = appendWords(append(b, "GIF89a"...), size.X, size.Y)
	b = appendTable(append(b, fullTable|eightBitColour, 0, 0), colours)
	const loopForever = "\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return append(append(b, extension, application), loopForever...)
}

func appendTable(b []byte, colours []colour) []byte {
	var table [3 << bitsPerIndex]byte
	for i, c := range colours {
		table[3*i], table[3*i+1], table[3*i+2] = byte(c), byte(c>>8), byte(c>>16)
	}
	return append(b, table[:]...)
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}
