package manual

import (
	"reflect"
	"testing"
)

func TestATableTakesOnlyItsOwnPlace(t *testing.T) {
	const page = "A\n<!-- table ab -->\n| X |\n| --- |\n| 1 |\n\nB\n<!-- table a -->\n| Old |\n| --- |\n| 2 |\n| 3 |\n\n| Typed |\n"
	table := NewTable("a", "P | Q | R")
	table.Add("%d |  | $1", 4)
	got, err := table.Into(page)
	if want := "A\n<!-- table ab -->\n| X |\n| --- |\n| 1 |\n\nB\n<!-- table a -->\n| P | Q | R |\n| --- | --- | --- |\n| 4 | | $1 |\n\n| Typed |\n"; got != want {
		t.Errorf("it gives %q, %v", got, err)
	}
	if read := Tables(got); len(read) != 2 || !reflect.DeepEqual(read[1], table) {
		t.Errorf("it reads back as %q", read)
	}
	if _, err := NewTable("b", "P").Into(page); err == nil {
		t.Error("a table that has no place is accepted")
	}
}
