// Package gltf reads glTF 2.0 and GLB files, as characters and as meshes.
//
// Errors are of type *diag.Problem, and give the path of what is wrong, such as
// accessors[3]. Only what is used is checked, and only as far as reading it needs:
// a misaligned view or a missing bound does no harm. Memory is allocated for what
// a file holds, never for what it only claims to.
package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/textfile"
)

// The limits of one file.
const (
	maxObjects = 1 << 21 // in its JSON
	maxNumbers = 1 << 27 // in its accessors, each time that they are used
	maxDepth   = 1024    // of its nodes
	farthest   = 1e12    // past this a number is garbage, and products would overflow
)

// extensions is those that a file may require.
var extensions = []string{"KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"}

// Source is a file, and the way to those that it names.
type Source struct {
	Name string // with slashes
	Data []byte
	Read func(name string) ([]byte, error)
}

// file is a source being read.
type file struct {
	Source
	document
	chunk    []byte // the binary part of a GLB
	buffers  map[whole][]byte
	images   map[whole]figure.Texture
	texels   int64 // of those
	textures map[whole]*figure.Texture
	held     int // bytes read so far
	spent    int // numbers decoded so far
}

// read parses a source and makes something of it. All that it calls gives up by way of fail.
func read[T any](s Source, build func(*file) *T) (made *T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem, ours := cause.(*diag.Problem)
			if !ours {
				panic(cause)
			}
			err = problem
		}
	}()
	f := &file{Source: s, held: len(s.Data), buffers: map[whole][]byte{}, images: map[whole]figure.Texture{}, textures: map[whole]*figure.Texture{}}
	f.parse(f.unwrap())
	f.checkVersion()
	return build(f), nil
}

func (f *file) fail(format string, args ...any) {
	panic(diag.Errorf(diag.Pos{File: f.Name}, format, args...))
}

// item returns the entry of a list that something refers to, and its path.
func item[T any](f *file, by, kind string, list []T, i *whole) (*T, string) {
	if i == nil {
		f.fail("%s does not say which of the %s it uses", by, kind)
	}
	if int(*i) >= len(list) {
		f.fail("%s refers to %s[%d], and there are only %d", by, kind, *i, len(list))
	}
	return &list[*i], fmt.Sprintf("%s[%d]", kind, *i)
}

// unwrap returns the JSON of a file, whichever its extension says it is.
func (f *file) unwrap() (text []byte) {
	const header, chunkHeader = 12, 8
	if !bytes.HasPrefix(f.Data, []byte("glTF")) {
		return f.Data
	}
	if len(f.Data) < header {
		f.fail("the file is cut short within its header")
	}
	version, length := binary.LittleEndian.Uint32(f.Data[4:]), binary.LittleEndian.Uint32(f.Data[8:])
	if version != 2 {
		f.fail("this is GLB version %d, and only 2 is read", version)
	}
	if length < header || uint64(length) > uint64(len(f.Data)) {
		f.fail("the file is cut short or broken: it has %d bytes, and its header says %d", len(f.Data), length)
	}
	for i, rest := 0, f.Data[header:length]; len(rest) > 0; i++ {
		if len(rest) < chunkHeader || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-chunkHeader) {
			f.fail("chunk %d runs past the end of the file", i)
		}
		body := rest[chunkHeader:][:binary.LittleEndian.Uint32(rest)]
		if kind := string(rest[4:chunkHeader]); i == 0 && kind == "JSON" {
			text = bytes.TrimRight(body, "\x00") // some writers pad with these
		} else if i == 1 && kind == "BIN\x00" {
			f.chunk = body
		}
		rest = rest[chunkHeader+len(body):]
	}
	if text == nil {
		f.fail("the first chunk of a GLB must be its JSON")
	}
	return text
}

func (f *file) parse(data []byte) {
	text, err := textfile.Decode(f.Name, data)
	switch {
	case err != nil:
		panic(err)
	case strings.TrimSpace(text) == "":
		f.fail("the file is empty")
	case strings.Count(text, "{") > maxObjects:
		f.fail("its JSON has more than %d objects, which is the limit", maxObjects)
	}
	err = json.Unmarshal([]byte(text), &f.document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		panic(textfile.ErrorAt(f.Name, text, max(int(syntax.Offset)-1, 0), "this is not the JSON of a glTF file: %v", err))
	}
	// Version 1 has maps where 2 has lists, and checkVersion says that better.
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && !strings.HasPrefix(f.Asset.Version, "1") {
		f.fail("%s cannot be the JSON %s", cmp.Or(keyPath(wrong.Field), "the whole file"), wrong.Value)
	}
}

func (f *file) checkVersion() {
	switch a := f.Asset; {
	case a.Version == "":
		f.fail("this is not a glTF file: it has no asset.version")
	case !strings.HasPrefix(a.Version, "2."):
		f.fail("this is glTF %.20s, and only 2.0 is read", a.Version)
	case a.MinVersion != "" && a.MinVersion != "2.0":
		f.fail("this needs glTF %.20s, and only 2.0 is read", a.MinVersion)
	}
	if lacking := slices.DeleteFunc(f.ExtensionsRequired, func(name string) bool { return slices.Contains(extensions, name) }); len(lacking) > 0 {
		f.fail("it requires the extension %.200s, which is not supported; export it without", strings.Join(lacking, " and "))
	}
}
