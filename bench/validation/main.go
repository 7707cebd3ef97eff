// Validation runs the scenes of docs/validation.md, and writes that page's tables and picture anew.
// Run it from the root of the repository, as "make validation" does.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

const (
	page    = "docs/validation.md"
	picture = "docs/images/validation.png"
)

func main() {
	if err := validate(); err != nil {
		log.Fatal(err)
	}
}

func validate() error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	var s study
	for _, t := range []table{s.speeds(), s.singleFile(), s.doors(), s.rimea()} {
		if s.err != nil {
			return s.err
		}
		fmt.Println(t)
		place := regexp.MustCompile(`(?m)^<!-- table ` + t.name + ` -->\n(\|.*\n)*`)
		if !place.Match(text) {
			return fmt.Errorf("%s has no place for the table %q", page, t.name)
		}
		text = place.ReplaceAllLiteral(text, []byte(t.String()))
	}
	if err := s.draw(picture); err != nil {
		return err
	}
	return os.WriteFile(page, text, 0o666)
}

// table is one of the page's. Its first row is its heading.
type table struct {
	name string
	rows []string
}

func newTable(name, heading string) table {
	return table{name, []string{heading, "---" + strings.Repeat(" | ---", strings.Count(heading, "|"))}}
}

func (t *table) add(format string, cells ...any) {
	t.rows = append(t.rows, fmt.Sprintf(format, cells...))
}

func (t table) String() string {
	return "<!-- table " + t.name + " -->\n| " + strings.Join(t.rows, " |\n| ") + " |\n"
}
