package ecs

import (
	"math/rand/v2"
	"testing"
)

func TestReorderPutsEachRowWhereItIsTold(t *testing.T) {
	var w World
	narrow, fixed, wide := Register[[3]uint8](&w, "narrow"), Register[[3]int64](&w, "fixed"), Register[[7]int64](&w, "wide")
	table, order := w.Table(narrow.ID(), fixed.ID(), wide.ID()), make([]int32, 200)
	for row, from := range rand.New(rand.NewPCG(1, 2)).Perm(len(order)) {
		table.Spawn()
		order[row], narrow.At(table, row)[2], fixed.At(table, row)[2], wide.At(table, row)[6] = int32(from), uint8(row), int64(row), int64(row)
	}
	workings{table.world}.Reorder(table, order)
	for row, from := range order {
		if int32(narrow.At(table, row)[2]) != from || int32(fixed.At(table, row)[2]) != from || int32(wide.At(table, row)[6]) != from {
			t.Fatalf("row %d does not hold what row %d did", row, from)
		}
	}
	defer func() {
		if recover() == nil {
			t.Error("an order with a row twice was taken")
		}
	}()
	order[150] = order[3]
	workings{table.world}.Reorder(table, order)
}
