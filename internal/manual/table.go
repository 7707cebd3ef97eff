// Package manual keeps the tables of the manual that programs write. Each stands in its page
// under a line such as <!-- table doors -->, and ends with its last row.
package manual

import (
	"fmt"
	"regexp"
	"strings"
)

// Table is one of a page's.
type Table struct {
	Name    string
	Heading []string
	Rows    [][]string
}

const divider = " | "

// NewTable returns a table with no rows. The cells of its heading are parted by " | ".
func NewTable(name, heading string) Table {
	return Table{Name: name, Heading: strings.Split(heading, divider)}
}

// Add appends a row, whose cells are parted likewise.
func (t *Table) Add(format string, cells ...any) {
	t.Rows = append(t.Rows, strings.Split(fmt.Sprintf(format, cells...), divider))
}

// String returns it as Markdown, with its marker.
func (t Table) String() string {
	line := func(cells []string) string {
		return strings.ReplaceAll("| "+strings.Join(cells, divider)+" |\n", "  ", " ")
	}
	text := "<!-- table " + t.Name + " -->\n" + line(t.Heading) + strings.Repeat("| --- ", len(t.Heading)) + "|\n"
	for _, row := range t.Rows {
		text += line(row)
	}
	return text
}

// Into returns a page with the table in its place.
func (t Table) Into(page string) (string, error) {
	for _, at := range place.FindAllStringSubmatchIndex(page, -1) {
		if page[at[2]:at[3]] == t.Name {
			return page[:at[0]] + t.String() + page[at[1]:], nil
		}
	}
	return "", fmt.Errorf("the page has no place for the table %q", t.Name)
}

var place = regexp.MustCompile(`(?m)^<!-- table (\S+) -->\n((?:\|.*\n)*)`)

// Tables returns those of a page, in order.
func Tables(page string) (all []Table) {
	for _, match := range place.FindAllStringSubmatch(page, -1) {
		t, number := Table{Name: match[1]}, 0
		for line := range strings.Lines(match[2]) {
			cells := strings.Split(strings.TrimSuffix(line[1:], "|\n"), "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			if number++; number == 1 {
				t.Heading = cells
			} else if number > 2 {
				t.Rows = append(t.Rows, cells)
			}
		}
		all = append(all, t)
	}
	return all
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// Anchor returns what follows the # in a link to a heading, as GitHub makes it.
func Anchor(heading string) string {
	return strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(heading, "")), " ", "-")
}
