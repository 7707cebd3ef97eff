package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	_ "image/png"
	"io"

	"github.com/jostle/jostle/internal/figure"
)

// The most pixels that an image may have, and all those of a file.
const (
	maxTexels     = 8192 * 8192
	maxFileTexels = 8 * maxTexels
)

// image returns one as a texture that has no sampler.
func (f *file) image(by string, i *whole) figure.Texture {
	source, at := item(f, by, "images", f.Images, i)
	if made, known := f.images[*i]; known {
		return made
	}
	var data []byte
	if source.URI != "" {
		data = f.fetch(at, source.URI)
	} else {
		data, _ = f.view(at, source.BufferView)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || format != "png" && format != "jpeg" {
		f.fail("%s is not a whole PNG or JPEG", at)
	}
	texels := int64(size.Width) * int64(size.Height)
	if f.texels += texels; texels > maxTexels {
		f.fail("%s is %d by %d, and the limit is %d pixels", at, size.Width, size.Height, maxTexels)
	} else if f.texels > maxFileTexels {
		f.fail("%s takes the file's textures past the limit of %d pixels", at, maxFileTexels)
	}
	if format == "png" {
		err = checkChunks(data)
	} else { // it has no checksum
		_, err = jpeg.Decode(bytes.NewReader(data))
	}
	if err != nil {
		f.fail("%s is not a whole PNG or JPEG: %v", at, err)
	}
	f.images[*i] = figure.Texture{MIME: "image/" + format, Encoded: data}
	return f.images[*i]
}

// checkChunks finds damage anywhere in a PNG, at a small part of the cost of decoding it.
func checkChunks(png []byte) error {
	const signature, framing = 8, 12 // a chunk has a length, a type and a CRC
	for rest := png[signature:]; len(rest) >= framing; {
		end := int64(binary.BigEndian.Uint32(rest)) + framing - 4
		switch {
		case end+4 > int64(len(rest)):
			return io.ErrUnexpectedEOF
		case crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]):
			return errors.New("a chunk's checksum is wrong")
		case string(rest[4:8]) == "IEND":
			return nil
		}
		rest = rest[end+4:]
	}
	return io.ErrUnexpectedEOF
}
