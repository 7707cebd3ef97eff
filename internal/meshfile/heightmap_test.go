package meshfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
)

var threeByTwo = image.Rect(0, 0, 3, 2)

// painted fills a picture's first pixels and saves it.
func painted(picture draw.Image, pixels ...color.Color) []byte {
	for i, pixel := range pixels {
		picture.Set(i%3, i/3, pixel)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func TestHeightmapForms(t *testing.T) {
	fifth := color.Gray{Y: 51}
	want := []geom.Vec3{{X: -2, Z: -3}, {Y: 10, Z: -3}, {X: 2, Y: 2, Z: -3}, {X: -2, Z: 3}, {Z: 3}, {X: 2, Z: 3}}
	for _, file := range [][]byte{
		painted(image.NewGray(threeByTwo), color.Black, color.White, fifth),
		painted(image.NewGray16(threeByTwo), color.Black, color.White, fifth),
		painted(image.NewPaletted(threeByTwo, color.Palette{color.Black, fifth, color.White}), color.Black, color.White, fifth),
		painted(image.NewNRGBA(threeByTwo), color.Black, color.NRGBA{255, 255, 255, 9}, fifth),
	} {
		m, err := Heightmap("a.png", file, geom.Vec3{X: 4, Y: 10, Z: 6})
		if err != nil || !slices.Equal(m.Vertices, want) || len(m.Faces) != 2 {
			t.Errorf("got %v, %v", m, err)
		}
	}
}

func TestHeightmapKeepsAllSixteenBits(t *testing.T) {
	m, err := Heightmap("a.png", painted(image.NewGray16(threeByTwo), color.Gray16{Y: 1}), geom.Vec3{X: 1, Y: 1, Z: 1})
	if err != nil || m.Vertices[0].Y != 1.0/65535 {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestARealHeightmap(t *testing.T) {
	m, err := Heightmap("alps.png", corpus.Read(t, "maps/alps-montblanc.png"), geom.Vec3{X: 60000, Y: 65535, Z: 60000})
	if err != nil {
		t.Fatal(err)
	}
	if box := m.Bounds(); len(m.Faces) != 646*646 || box.Max.X != 30000 || box.Size().Y < 4000 {
		t.Errorf("%d faces in %v", len(m.Faces), box)
	}
}

func TestHeightmapRefusals(t *testing.T) {
	good := painted(image.NewGray(threeByTwo))
	claiming := func(side uint32) []byte {
		file := slices.Clone(good)
		binary.BigEndian.PutUint32(file[16:], side)
		binary.BigEndian.PutUint32(file[20:], side)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return file
	}
	for want, file := range map[string][]byte{
		"not a PNG":       []byte("GIF89a"),
		"damaged":         good[:len(good)-20],
		"2 by 2":          claiming(1),
		"cannot hold":     claiming(2800),
		"too many cells":  claiming(100000),
		"column 1, row 0": painted(image.NewNRGBA(threeByTwo), color.White, color.NRGBA{G: 200, A: 255}),
	} {
		if _, err := Heightmap("a.png", file, geom.Vec3{X: 1, Y: 1, Z: 1}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	if _, err := Heightmap("a.png", good, geom.Vec3{Y: 1, Z: 1}); err == nil {
		t.Error("a width of 0 was taken")
	}
}

func FuzzHeightmap(f *testing.F) {
	f.Add(painted(image.NewGray16(threeByTwo), color.White))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Heightmap("a.png", data, geom.Vec3{X: 1, Y: 1, Z: 1})
		checkOutcome(t, m, err)
	})
}
