package stash

import (
	"errors"
	"reflect"
	"testing"
)

type leaf struct {
	Points [][3]float64
	Name   string
}

type tree struct {
	Left, Right, None *leaf
	Count             int16
	Mask              uint64
	Share             float32
	On                bool
	Blob              []byte
	Leaves            []leaf
	hidden            int
}

func sample() tree {
	shared := &leaf{[][3]float64{{1, -2, 1e-300}}, "shared"}
	return tree{Left: shared, Right: shared, Count: -300, Mask: 1 << 63, Share: 0.1, On: true, Blob: []byte{0, 255}, Leaves: []leaf{{}, {Name: "é"}}}
}

func readerOf(w *Writer) *Reader {
	return &Reader{Adopt: func(any) error { return nil }, Fetch: func(number int) ([]byte, error) {
		if number > len(w.New) {
			return nil, errors.New("no such asset")
		}
		return w.New[number-1], nil
	}}
}

func TestAValueComesBackWithItsSharing(t *testing.T) {
	var w Writer
	var got tree
	want := sample()
	given := want
	given.hidden = 1
	if err := readerOf(&w).Read(w.Append(nil, &given), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v and %v", got, err)
	}
	if got.Left != got.Right || len(w.New) != 1 {
		t.Errorf("one asset was stored as %d", len(w.New))
	}
}

func TestFieldsMayComeAndGo(t *testing.T) {
	type later struct {
		Added  float64
		Leaves []struct{ Name string }
		Count  int64
	}
	var w Writer
	var got later
	err := readerOf(&w).Read(w.Append(nil, new(sample())), &got)
	if want := (later{Leaves: []struct{ Name string }{{}, {"é"}}, Count: -300}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v", got, err)
	}
	if err := readerOf(&w).Read(w.Append(nil, new(sample())), new(struct{ Count int8 })); err == nil {
		t.Error("-300 fitted in a byte")
	}
}

func TestOnlyWhatGoesUnusedIsForgotten(t *testing.T) {
	var w Writer
	used, unused := new(leaf), new(leaf)
	w.Number(used)
	w.Number(unused)
	for range 3 {
		w.Forget()
		w.Number(used)
	}
	if a, b := w.Number(used), w.Number(unused); a != 1 || b != 3 {
		t.Errorf("they are now numbered %d and %d", a, b)
	}
}

func FuzzRead(f *testing.F) {
	var w Writer
	f.Add(w.Append(nil, new(sample())))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second tree
		if readerOf(&w).Read(data, &first) != nil {
			return
		}
		var again Writer
		if err := readerOf(&again).Read(again.Append(nil, &first), &second); err != nil || second.Mask != first.Mask || len(second.Leaves) != len(first.Leaves) {
			t.Errorf("%+v comes back as %+v, with %v", first, second, err)
		}
	})
}
