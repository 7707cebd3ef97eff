// Package wire reads numbers and runs of bytes from data that cannot be trusted.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed is the error of data that ends early, or holds a number that is out of range.
var ErrMalformed = errors.New("malformed data")

// Reader takes from the front of Rest. After an error it returns zeros, so a caller may check once, at the end.
type Reader struct {
	Rest []byte
	Err  error
}

// Fail keeps the first error that is not nil, and drops the rest of the data.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Err, r.Rest = err, nil
	}
}

// Require fails unless something holds, and reports whether all is well.
func (r *Reader) Require(ok bool) bool {
	if !ok {
		r.Fail(ErrMalformed)
	}
	return r.Err == nil
}

// Take returns the next n bytes, or nil.
func (r *Reader) Take(n int) (data []byte) {
	if r.Require(n >= 0 && n <= len(r.Rest)) {
		data, r.Rest = r.Rest[:n:n], r.Rest[n:]
	}
	return data
}

// Fixed returns a little-endian number of up to 8 bytes.
func (r *Reader) Fixed(size int) uint64 {
	var word [8]byte
	copy(word[:], r.Take(size))
	return binary.LittleEndian.Uint64(word[:])
}

// Uint returns a varint.
func (r *Reader) Uint() uint64 {
	x, n := binary.Uvarint(r.Rest)
	if !r.Require(n > 0) {
		return 0
	}
	r.Rest = r.Rest[n:]
	return x
}

// Int returns a zigzag varint.
func (r *Reader) Int() int64 {
	x := r.Uint()
	return int64(x>>1) ^ -int64(x&1)
}

// UpTo returns a varint that is at most a limit.
func (r *Reader) UpTo(limit int) int {
	if x := r.Uint(); r.Require(limit >= 0 && x <= uint64(limit)) {
		return int(x)
	}
	return 0
}

// Count returns the length of a list whose items take a byte or more each.
func (r *Reader) Count() int { return r.UpTo(len(r.Rest) - 1) }

// Bytes returns what AppendBytes wrote.
func (r *Reader) Bytes() []byte { return r.Take(r.Count()) }

// AppendCount appends a varint.
func AppendCount(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// AppendBytes appends a run of bytes after its length.
func AppendBytes[T ~string | ~[]byte](out []byte, data T) []byte {
	return append(AppendCount(out, len(data)), data...)
}
