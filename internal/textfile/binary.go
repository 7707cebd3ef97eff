package textfile

import "bytes"

// signatures are the openings of files that get mistaken for text.
var signatures = []struct{ opening, kind string }{
	{"PK\x03\x04", "a zip archive or a workbook (.xlsx, .ods), not text; unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "an Office document (.xls, .doc), not text; save it as CSV or plain text"},
	{"\x1f\x8b", "a gzip archive, not text; unpack it first"},
	{"\x28\xb5\x2f\xfd", "a zstd archive, not text; unpack it first"},
	{"\x89PNG", "a PNG image, not text"},
	{"\xff\xd8\xff", "a JPEG image, not text"},
	{"glTF\x02", "a GLB model, not text"},
	{"%PDF-", "a PDF document, not text"},
	{`{\rtf`, "rich text (RTF); save it as plain text"},
	{"version https://git-lfs.", "a Git LFS pointer, not the file itself; run git lfs pull"},
}

// binaryKind names a known format that is not plain text, or returns "".
func binaryKind(data []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.opening)) {
			return s.kind
		}
	}
	return ""
}

// firstControl returns the offset of the first control code that is not white space, or -1.
func firstControl(text string) int {
	for i := range len(text) {
		if b := text[i]; b < ' ' && (b < '\t' || b > '\r') {
			return i
		}
	}
	return -1
}
