package textfile

import (
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	m.Run()
}

func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		want := "name: plaza\nseed: 7\n" + rapid.StringOfN(rapid.RuneFrom([]rune("a1 \t\né€一\uFFFD🙂")), 0, 4, -1).Draw(t, "text")
		for _, e := range encodings {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				data, _ := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
				if got, err := Decode("a", data); got != want {
					t.Fatalf("%v with %q: got %q, %v", e, end, got, err)
				}
			}
		}
	})
}

func TestOldAndOddText(t *testing.T) {
	for data, want := range map[string]string{
		"":                       "",
		"caf\xe9 \x80 \x93x\x94": "café € “x”",
		"a\r\n\x1a":              "a\n",
		"\uFEFF\uFEFFa":          "a",
	} {
		if got, err := Decode("a", []byte(data)); got != want || err != nil {
			t.Errorf("%q: got %q, %v", data, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for data, want := range map[string]string{
		"PK\x03\x04\x14\x00":              "a: this is a zip archive or a workbook",
		"\x89PNG\r\n\x1a\n":               "a: this is a PNG image",
		"one line\nand\x00two":            "a:2:4: this is binary data",
		"\x00\x00\x00\x00":                "a:1:1: this is binary data",
		"\xff\xfea\x00\n\x00b":            "a:2:1: the UTF-16 text is damaged",
		"\xff\xfea\x00\x00\xd8b\x00":      "a:1:2: the UTF-16 text is damaged",
		"\xef\xbb\xbfone\r\ncaf\xe9 noir": "a:2:4: the file is marked as UTF-8",
	} {
		if _, err := Decode("a", []byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00=\xd8B\xde", "\x00a\x00b", "caf\xe9", "\x00\x00\xfe\xff\x00\x00\x00a"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := Decode("a", data); !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Errorf("got %q", text)
		}
	})
}
