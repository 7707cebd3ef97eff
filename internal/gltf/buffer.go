package gltf

import (
	"encoding/base64"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// elsewhere matches a scheme or a host, and so also a drive or a Windows share.
var elsewhere = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|/)`)

// fetch returns what a URI holds or names. That is never more than a file beside this one.
func (f *file) fetch(by, uri string) []byte {
	if rest, embedded := strings.CutPrefix(uri, "data:"); embedded {
		kind, text, _ := strings.Cut(rest, ",")
		if !strings.HasSuffix(kind, ";base64") {
			f.fail("%s has a data URI that is not in base64", by)
		}
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil {
			f.fail("%s has a broken data URI: %v", by, err)
		}
		return data
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // some writers leave a % as it is
	}
	if name = strings.ReplaceAll(name, `\`, "/"); elsewhere.MatchString(name) {
		f.fail("%s is at %.200q; a URI must be a relative path or hold its data", by, uri)
	}
	data, err := f.Read(path.Join(path.Dir(f.Name), name))
	if err != nil {
		f.fail("%s: %v", by, err)
	}
	f.held += len(data)
	return data
}

func (f *file) buffer(by string, i *whole) []byte {
	b, at := item(f, by, "buffers", f.Buffers, i)
	data, known := f.buffers[*i]
	switch {
	case known:
	case b.URI != "":
		data = f.fetch(at, b.URI)
	case *i == 0 && f.chunk != nil:
		data = f.chunk
	default:
		f.fail("%s has no uri, and is not the binary chunk of a GLB", at)
	}
	if len(data) < int(b.ByteLength) {
		f.fail("%s is cut short: it has %d bytes, and its byteLength is %d", at, len(data), b.ByteLength)
	}
	f.buffers[*i] = data
	return data[:b.ByteLength]
}

// view returns the bytes of a buffer view, and its stride or 0.
func (f *file) view(by string, i *whole) (data []byte, stride int) {
	v, at := item(f, by, "bufferViews", f.BufferViews, i)
	data = f.buffer(at, v.Buffer)
	if end := int64(v.ByteOffset) + int64(v.ByteLength); end > int64(len(data)) {
		f.fail("%s ends at byte %d of buffers[%d], which has %d", at, end, *v.Buffer, len(data))
	}
	return data[v.ByteOffset:][:v.ByteLength], int(v.ByteStride)
}
