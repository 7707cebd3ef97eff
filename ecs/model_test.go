package ecs

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type padded struct {
	Flag  bool
	Value int64
	Small [3]int8
}

// machine drives a World and a map of maps through the same changes.
type machine struct {
	world  *World
	parts  [3]Component[padded]
	log    *[]padded
	model  map[Entity]map[int]int64
	issued []Entity

	saved      []byte
	savedModel map[Entity]map[int]int64
	savedHash  uint64
	savedCount int
}

func newMachine() *machine {
	m := &machine{world: new(World), model: map[Entity]map[int]int64{}}
	for i, name := range []string{"a", "b", "c"} {
		m.parts[i] = Register[padded](m.world, name)
	}
	m.log = NewList[padded](m.world, "log")
	return m
}

func (m *machine) Spawn(t *rapid.T) {
	part := rapid.IntRange(0, 2).Draw(t, "part")
	e := m.world.Spawn(m.parts[part].ID())
	if slices.Contains(m.issued, e) {
		t.Fatalf("%v was issued twice", e)
	}
	m.issued, m.model[e] = append(m.issued, e), map[int]int64{part: 0}
	*m.log = append(*m.log, padded{Value: int64(e)})
}

func (m *machine) Change(t *rapid.T) {
	if len(m.issued) == 0 {
		return
	}
	e, part := rapid.SampledFrom(m.issued).Draw(t, "entity"), rapid.IntRange(0, 2).Draw(t, "part")
	parts, alive := m.model[e]
	var err error
	switch value := rapid.Int64Range(-2, 9).Draw(t, "value"); value {
	case -2:
		err = m.world.Despawn(e)
		delete(m.model, e)
	case -1:
		err = m.parts[part].Remove(m.world, e)
		delete(parts, part)
	default:
		if err = m.parts[part].Add(m.world, e, padded{Value: value}); alive {
			parts[part] = value
		}
	}
	if m.world.deferring == 0 && alive == errors.Is(err, ErrStale) {
		t.Fatalf("alive is %v, but the error is %v", alive, err)
	}
}

func (m *machine) ChangeInALoop(t *rapid.T) {
	q := m.world.Query(m.parts[0].ID())
	wanted, visited := q.Len(), 0
	for range Each(q, m.parts[0]) {
		visited++
		m.Change(t)
		if visited < 3 {
			m.Spawn(t)
		}
	}
	if visited != wanted {
		t.Fatalf("the loop visited %d of %d", visited, wanted)
	}
}

func (m *machine) Shuffle(t *rapid.T) {
	for _, table := range m.world.Query().Tables() {
		order := make([]int32, table.Len())
		for i := range order {
			order[i] = int32(i)
		}
		workings{table.world}.Reorder(table, rapid.Permutation(order).Draw(t, "order"))
	}
}

func copyModel(model map[Entity]map[int]int64) map[Entity]map[int]int64 {
	twin := maps.Clone(model)
	for e, parts := range twin {
		twin[e] = maps.Clone(parts)
	}
	return twin
}

func (m *machine) Save(*rapid.T) {
	m.saved, m.savedModel = m.world.Snapshot(m.saved[:0]), copyModel(m.model)
	m.savedHash, m.savedCount = m.world.Hash(), len(m.issued)
}

func (m *machine) Restore(t *rapid.T) {
	if m.saved == nil {
		return
	}
	if rapid.Bool().Draw(t, "into a fresh world") {
		fresh := newMachine()
		m.world, m.log = fresh.world, fresh.log
	}
	if err := m.world.Restore(m.saved); err != nil || m.world.Hash() != m.savedHash {
		t.Fatalf("restoring gave another hash, or %v", err)
	}
	m.model, m.issued = copyModel(m.savedModel), m.issued[:m.savedCount]
}

func (m *machine) Check(t *rapid.T) {
	if m.world.Len() != len(m.model) || len(*m.log) != len(m.issued) {
		t.Fatalf("%d entities, not %d; or the log is of %d, not %d", m.world.Len(), len(m.model), len(*m.log), len(m.issued))
	}
	wanted := map[Entity]int64{}
	for _, e := range m.issued {
		parts, alive := m.model[e]
		if m.world.Alive(e) != alive {
			t.Fatalf("%v: alive should be %v", e, alive)
		}
		for i, part := range m.parts {
			value, has := parts[i]
			if got := part.Get(m.world, e); has != (got != nil) || has && got.Value != value {
				t.Fatalf("%v: part %d is %v, not %v", e, i, got, parts)
			}
		}
		_, hasB := parts[1]
		if a, hasA := parts[0]; hasA && !hasB {
			wanted[e] = a
		}
	}
	got := map[Entity]int64{}
	for e, a := range Each(m.world.Query(m.parts[0].ID()).Without(m.parts[1].ID()), m.parts[0]) {
		got[e] = a.Value
	}
	if !maps.Equal(got, wanted) {
		t.Fatalf("the query gave %v, not %v", got, wanted)
	}
}

func TestAgreesWithANaiveModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { t.Repeat(rapid.StateMachineActions(newMachine())) })
}
