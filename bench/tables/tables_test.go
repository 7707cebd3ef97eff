package main

import (
	"regexp"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/manual"
)

func TestFiguresAreReadFromABenchmarksOutput(t *testing.T) {
	const said = "BenchmarkA\nBenchmarkA/b\nBenchmarkA/b-2 \t 1\t 0.4567 ms\t 166.4 x/y\nBenchmarkAB-2 \t 1\t 7 ms\nBenchmarkA \t 1\t 3.000 ticks\t 0.96 ms\n"
	if got, err := cellsFrom(said, "A", "{b:ms} ms | {b:x/y}, {ticks}, {ms}"); err != nil || !slices.Equal(got, []string{"0.46 ms", "166, 3, 0.96"}) {
		t.Errorf("it gives %q, %v", got, err)
	}
	if _, err := cellsFrom(said, "AB", "{ticks}"); err == nil {
		t.Error("a figure that was not given is accepted")
	}
	got, _ := cellsFrom("BenchmarkA\n    a_test.go:9: it needs a file\n--- SKIP: BenchmarkA\n", "A", "{ms}")
	if !slices.Equal(got, []string{"Not measured: it needs a file"}) {
		t.Errorf("one that skips gives %q", got)
	}
}

func TestOnlyTheWantedRowsAreRetaken(t *testing.T) {
	old := manual.Tables("<!-- table t -->\n| Case | P | Q | Benchmark |\n| --- |\n| a | 1 | 2 | `A` |\n| b | 3 | 4 | `B` |\n| d | 5 | 6 | `D` |\n")
	all := []section{{"t", "Case | P | Q", []row{{"A", "a", ""}, {"B", "b", ""}, {"C", "c", ""}}}}
	got := retake(all, old, regexp.MustCompile("B"), func(row) []string { return []string{"7"} })[0].String()
	const want = "<!-- table t -->\n| Case | P | Q | Benchmark |\n| --- | --- | --- | --- |\n| a | 1 | 2 | `A` |\n| b | 7 | | `B` |\n| c | Not measured: it is new | | `C` |\n"
	if got != want {
		t.Errorf("it gives\n%s", got)
	}
}
