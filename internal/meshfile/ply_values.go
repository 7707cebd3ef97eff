package meshfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// plyValues is the body of a PLY file, in text or in binary.
type plyValues interface {
	beginRow() error
	value(t plyType) (float64, error)
	endRow() error
	finish() error
	place(err error) error
}

var (
	errCutShort = errors.New("the file is cut short")
	errRunsOn   = errors.New("there is more data than the header promises")
)

// plyText has a row on each line.
type plyText struct{ *words }

func (t plyText) beginRow() error {
	if !t.nextLine() {
		return errCutShort
	}
	return nil
}

func (t plyText) value(plyType) (float64, error) { return parseNumber(t.word()) }

func (t plyText) endRow() error {
	if extra := t.word(); extra != "" {
		return fmt.Errorf("%.40q is one value more than the header promises", extra)
	}
	return nil
}

func (t plyText) finish() error {
	if t.nextLine() {
		return errRunsOn
	}
	return nil
}

type plyBinary struct {
	name    string
	data    []byte
	order   binary.ByteOrder
	at, row int // offsets of the next value, and of its row
}

func (b *plyBinary) beginRow() error {
	b.row = b.at
	return nil
}

func (b *plyBinary) value(t plyType) (float64, error) {
	rest := b.data[b.at:]
	if len(rest) < t.size {
		return 0, errCutShort
	}
	b.at += t.size
	bits := uint64(rest[0])
	switch t.size {
	case 2:
		bits = uint64(b.order.Uint16(rest))
	case 4:
		bits = uint64(b.order.Uint32(rest))
	case 8:
		bits = b.order.Uint64(rest)
	}
	switch {
	case t.float && t.size == 4:
		return float64(math.Float32frombits(uint32(bits))), nil
	case t.float:
		return math.Float64frombits(bits), nil
	case t.signed:
		unused := 64 - 8*t.size
		return float64(int64(bits<<unused) >> unused), nil
	}
	return float64(bits), nil
}

func (b *plyBinary) endRow() error { return nil }

func (b *plyBinary) finish() error {
	if b.row = b.at; len(bytes.Trim(b.data[b.at:], padding)) > 0 {
		return errRunsOn
	}
	return nil
}

func (b *plyBinary) place(err error) error { return errorAtByte(b.name, b.row, err) }
