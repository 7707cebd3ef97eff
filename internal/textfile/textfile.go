// Package textfile turns text, as editors and spreadsheets save it, into UTF-8 with LF line ends.
package textfile

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"

	"github.com/jostle/jostle/internal/diag"
)

const (
	byteOrderMark = "\uFEFF"
	dosEndOfFile  = "\x1a"
)

// Decode returns the text of a file saved as UTF-8, UTF-16, UTF-32 or, failing
// those, Windows-1252. Byte-order marks are dropped and every line end becomes
// LF. Binary data is refused with a *diag.Problem that says what it looks like.
// The text may share the memory of data, which must then never change.
func Decode(name string, data []byte) (string, error) {
	if kind := binaryKind(data); kind != "" {
		return "", diag.Errorf(diag.Pos{File: name}, "this is %s", kind)
	}
	text, fault := toUTF8(data)
	text = strings.TrimSuffix(strings.TrimLeft(text, byteOrderMark), dosEndOfFile)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if at := firstControl(text); at >= 0 {
		return "", diag.Errorf(endOf(name, text[:at]), "this is binary data, not text: it has the control code 0x%02X", text[at])
	}
	if fault != "" {
		return "", diag.Errorf(endOf(name, text), "%s; save it again as UTF-8", fault)
	}
	return text, nil
}

// toUTF8 decodes as far as it can, and says why if that is not to the end.
func toUTF8(data []byte) (text, fault string) {
	if wide, found := detectWide(data); found {
		return wide.decode(data)
	}
	text = unsafe.String(unsafe.SliceData(data), len(data))
	if utf8.ValidString(text) {
		return text, ""
	}
	if strings.HasPrefix(text, byteOrderMark) {
		return validPrefix(text), "the file is marked as UTF-8, but this character is not"
	}
	decoded := make([]byte, 0, len(data)+len(data)/8)
	for _, b := range data {
		decoded = utf8.AppendRune(decoded, charmap.Windows1252.DecodeByte(b))
	}
	return string(decoded), ""
}

func validPrefix(text string) string {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return text[:at]
		}
	}
	return text
}

// endOf returns the place that follows some text.
func endOf(name, text string) diag.Pos {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return diag.Pos{File: name, Line: 1 + strings.Count(text, "\n"), Column: 1 + utf8.RuneCountInString(lastLine)}
}

// ErrorAt returns an error at a byte offset in decoded text, with its line quoted.
func ErrorAt(name, text string, offset int, format string, args ...any) *diag.Problem {
	problem := diag.Errorf(endOf(name, text[:offset]), format, args...)
	problem.Source, _, _ = strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return problem
}
