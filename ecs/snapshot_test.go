package ecs

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/store"
)

func filled(n int) *machine {
	m := newMachine()
	for i := range n {
		e := m.world.Spawn(m.parts[0].ID())
		_ = m.parts[i%3].Add(m.world, e, padded{Value: int64(i)})
		if i%4 == 0 {
			_ = m.world.Despawn(e)
		}
	}
	return m
}

func TestAChangeShowsInItsOwnDigestAlone(t *testing.T) {
	m := filled(20000)
	pool := parallel.NewPool(3)
	defer pool.Close()
	hash, digests := workings{m.world}.Digests(pool, nil)
	before := slices.Clone(digests)
	column := m.parts[1].Column(m.world.Table(m.parts[0].ID(), m.parts[1].ID()))
	column[len(column)-1].Value++
	changed, digests := workings{m.world}.Digests(pool, nil)
	differing := slices.DeleteFunc(slices.Clone(digests), func(d store.Digest) bool { return slices.Contains(before, d) })
	if changed == hash || changed != m.world.Hash() || len(differing) != 1 || differing[0].Name != m.world.kinds[m.parts[1].ID()].name {
		t.Errorf("the hash went from %x to %x, and these differ: %v", hash, changed, differing)
	}
}

func TestPaddingIsNotState(t *testing.T) {
	m := filled(5)
	before := m.world.Hash()
	raw := bytesOf(m.parts[0].Column(m.world.Table(m.parts[0].ID())))
	if raw[1]++; m.world.Hash() != before {
		t.Error("padding changed the hash")
	}
	if raw[8]++; m.world.Hash() == before {
		t.Error("a value did not change the hash")
	}
}

func TestPointersAreRefused(t *testing.T) {
	defer func() {
		if said, _ := recover().(string); !strings.Contains(said, `"named" holds a string`) {
			t.Errorf("got %q", said)
		}
	}()
	Register[struct{ Name string }](new(World), "named")
}

func FuzzRestore(f *testing.F) {
	saved := filled(9).world.Snapshot(nil)
	for cut := 8; cut < len(saved); cut += 7 {
		f.Add(saved[:len(saved)-cut])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		w := filled(3).world
		before := w.Snapshot(nil)
		if err := w.Restore(binary.LittleEndian.AppendUint64(bytes.Clone(body), xxh3.Hash(body))); err != nil {
			if !bytes.Equal(before, w.Snapshot(nil)) {
				t.Fatal("a refused snapshot changed the world")
			}
		} else if err := w.Restore(w.Snapshot(nil)); err != nil {
			t.Fatalf("an accepted snapshot left a broken world: %v", err)
		}
	})
}
