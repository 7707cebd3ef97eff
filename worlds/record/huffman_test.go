package record

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/jostle/jostle/internal/parallel"
)

func noise(size int, spread float64) []byte {
	dice, data := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	for i := range data {
		data[i] = byte(int(dice.NormFloat64() * spread))
	}
	return data
}

func TestFramesOfLiteralsAreZstd(t *testing.T) {
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	var h huffman
	pool := parallel.NewPool(2)
	defer pool.Close()
	for _, size := range []int{1, 11, 12, 40, 300, 1 << 16, 1<<16 + 1, 1<<17 + 100} {
		for _, spread := range []float64{0, 0.5, 8, 1000} {
			data := noise(size, spread)
			frame := h.appendFrame(nil, data, pool)
			if got, err := decoder.DecodeAll(frame, nil); err != nil || !bytes.Equal(got, data) || !plausible(frame, 1) {
				t.Errorf("%d bytes of spread %v came back otherwise: %v", size, spread, err)
			}
			if spread == 8 && size > 1000 && len(frame) > size*2/3 { // the entropy is 5 bits a byte
				t.Errorf("%d bytes took %d", size, len(frame))
			}
		}
	}
}

func TestOnlyNoiseGoesUnsearched(t *testing.T) {
	w := blockWriter{out: new(bytes.Buffer)}
	if err := w.begin(); err != nil {
		t.Fatal(err)
	}
	if !new(huffman).suits(moreBlock, noise(blockSize, 8), w.encoder) || new(huffman).suits(moreBlock, bytes.Repeat(noise(1<<10, 8), 1<<10), w.encoder) {
		t.Error("noise and repeats are not told apart")
	}
}
