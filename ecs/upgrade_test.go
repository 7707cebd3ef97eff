package ecs

import (
	"slices"
	"strings"
	"testing"
)

type (
	point   struct{ X, Y float32 }
	oldPack struct {
		Full   bool
		_      [1]byte
		Weight int16
		Owner  uint32
		Spots  [2]point
		Count  int
		None   [0]int8
	}

	widePoint struct{ Z, Y, X float64 }
	newPack   struct {
		Spots  [3]widePoint
		Colour uint8
		Owner  int64
		Count  int64
		Weight int32
		None   [1]int8
		Full   bool
	}
)

var (
	packThen = oldPack{Full: true, Weight: -300, Owner: 1<<32 - 1, Spots: [2]point{{1.5, 2}, {-3, 4}}, Count: -1 << 30}
	packNow  = newPack{Spots: [3]widePoint{{0, 2, 1.5}, {0, 4, -3}}, Owner: 1<<32 - 1, Count: -1 << 30, Weight: -300, Full: true}
)

// earlier returns a snapshot of three entities with a pack, of which the last has an age.
func earlier() (snapshot []byte, all []Entity) {
	w := new(World)
	pack, age := Register[oldPack](w, "pack"), Register[int32](w, "age")
	Register[bool](w, "unused")
	*NewResource[oldPack](w, "spare"), *NewList[uint8](w, "log") = packThen, []uint8{7, 255}
	for range 3 {
		all = append(all, w.Spawn())
		_ = pack.Add(w, all[len(all)-1], packThen)
	}
	_ = age.Add(w, all[2], 41)
	return w.Snapshot(nil), all
}

func TestALaterProgramRestoresByName(t *testing.T) {
	saved, all := earlier()
	w := new(World)
	mood, age, pack := Register[float64](w, "mood"), Register[int32](w, "age"), Register[newPack](w, "pack")
	score, news, log, spare := NewResource[int32](w, "score"), NewList[bool](w, "news"), NewList[int16](w, "log"), NewResource[newPack](w, "spare")

	// None of what it holds now may show through.
	*score, *news, spare.Colour = 5, []bool{true}, 9
	for range 4 {
		e := w.Spawn(pack.ID())
		pack.Get(w, e).Colour = 9
		*mood.Get(w, w.Spawn(pack.ID(), mood.ID())) = 9
	}

	if err := w.Restore(saved); err != nil {
		t.Fatal(err)
	}
	workings{w}.Complete(w.Query(pack.ID()), []ID{mood.ID(), age.ID()})
	for i, e := range all {
		if *pack.Get(w, e) != packNow || *mood.Get(w, e) != 0 || (age.Get(w, e) != nil) != (i == 2) {
			t.Errorf("entity %d has %+v, the mood %v and the age %v", i, *pack.Get(w, e), *mood.Get(w, e), age.Get(w, e))
		}
	}
	if w.Len() != 3 || *age.Get(w, all[2]) != 41 || *spare != packNow || !slices.Equal(*log, []int16{7, 255}) || *score != 0 || len(*news) != 0 {
		t.Errorf("%d entities, and the resources %+v, %v, %v and %v", w.Len(), *spare, *log, *score, *news)
	}
}

func packAs[T any](w *World) { Register[T](w, "pack") }

func TestWhatWouldBeLostIsRefusedByName(t *testing.T) {
	type start struct {
		Full   bool
		Weight int16
	}
	saved, _ := earlier()
	for want, prepare := range map[string]func(*World){
		`a component "pack" that this world lacks`:                func(*World) {},
		`"pack" is a struct in the snapshot, but float32 in this`: packAs[float32],
		`"pack" has a field "Owner" in the snapshot that this`:    packAs[start],
		`"pack".Full is bool in the snapshot, but uint8 in this`:  packAs[struct{ Full uint8 }],
		`"pack".Weight is int16 in the snapshot, but int8 in this`: packAs[struct {
			Full   bool
			Weight int8
		}],
		`"pack".Weight is int16 in the snapshot, but uint64`: packAs[struct {
			Full   bool
			Weight uint64
		}],
		`"pack".Owner is uint32 in the snapshot, but int32`: packAs[struct {
			Full          bool
			Weight, Owner int32
		}],
		`"pack".Spots has 2 items in the snapshot, but 1`: packAs[struct {
			Full          bool
			Weight, Owner int64
			Spots         [1]point
		}],
		`a resource "spare" that this world lacks`:    packAs[oldPack],
		`"spare" has 1 values in the snapshot, but 2`: func(w *World) { packAs[oldPack](w); NewArray[oldPack](w, "spare", 2) },
	} {
		w := new(World)
		w.Spawn(Register[int32](w, "age").ID())
		prepare(w)
		before := w.Hash()
		if err := w.Restore(saved); err == nil || !strings.Contains(err.Error(), want) || w.Hash() != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}
