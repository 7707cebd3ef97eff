package points

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jostle/jostle/internal/diag"
)

// readHeader finds the header, and with it the separator, and sets up the columns.
func (r *reader) readHeader() error {
	const longestTitle = 1000 // lines
	separators := ",;\t|"
	firstLine := 0
	for line := range strings.Lines(r.text) {
		if firstLine > 0 && r.line > firstLine+longestTitle {
			break
		}
		if named, found := strings.CutPrefix(strings.ToLower(strings.Trim(line, "\" \n")), "sep="); found && named != "" {
			separators = named[:1] // Excel's way to declare it
		} else if r.separator, found = headerSeparator(line, separators); found {
			return r.nameColumns()
		} else if firstLine == 0 && strings.TrimSpace(line) != "" {
			firstLine = r.line
		}
		r.at += len(line)
		r.line++
	}
	if firstLine == 0 {
		return diag.Errorf(diag.Pos{File: r.name}, "the file is empty; it needs a header such as x,y,z and a row for each point")
	}
	return diag.Errorf(diag.Pos{File: r.name, Line: firstLine},
		"no header names the columns x and z; begin with one such as x,y,z, parted by commas, semicolons or tabs")
}

// headerSeparator returns the first of the separators that cuts x and z out of a line.
func headerSeparator(line, separators string) (separator byte, found bool) {
	if !strings.ContainsAny(line, "xX") || !strings.ContainsAny(line, "zZ") {
		return 0, false
	}
	for _, separator := range []byte(separators) {
		var x, z bool
		for heading := range strings.SplitSeq(line, string(rune(separator))) {
			name, _ := splitUnit(columnName(strings.Trim(heading, "\" \t\n")))
			x, z = x || name == "x", z || name == "z"
		}
		if x && z {
			return separator, true
		}
	}
	return 0, false
}

// columnName tidies a heading. NumPy begins its header with # and CloudCompare with //.
func columnName(heading string) string {
	gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	words := strings.FieldsFunc(strings.ToLower(strings.TrimLeft(heading, "#/")), gap)
	return closeUpDots.Replace(strings.Join(words, "_"))
}

var closeUpDots = strings.NewReplacer("_._", ".", "._", ".", "_.", ".")

// splitUnit parts a name such as x_(m) into x and m.
func splitUnit(name string) (bare, unit string) {
	if at := strings.IndexAny(name, "(["); at > 0 {
		return strings.TrimRight(name[:at], "_"), strings.Trim(name[at:], "()[]_")
	}
	return name, ""
}

// splitAxis parts goal.y into goal and 1. The position's own axes have no stem.
func splitAxis(name string) (stem string, axis int, found bool) {
	dot := strings.LastIndexByte(name, '.')
	axis = slices.Index([]string{"x", "y", "z"}, name[dot+1:])
	return name[:max(dot, 0)], axis, axis >= 0
}

func (r *reader) nameColumns() error {
	if err := r.scanRow(); err != nil {
		return err
	}
	headings := r.row
	for len(headings) > 1 && headings[len(headings)-1].text == "" {
		headings = headings[:len(headings)-1]
	}
	vectors, taken := map[string]*vector{}, map[string]bool{}
	for i, heading := range headings {
		c := column{name: columnName(heading.text)}
		c.rowLabels = i == 0 && c.name == ""
		bare, unit := splitUnit(c.name)
		if stem, axis, found := splitAxis(bare); found {
			if stem == "" && !slices.Contains([]string{"", "m", "metres", "meters"}, unit) {
				return r.errorAt(heading, "positions must be in metres, not %s", excerpt(unit))
			}
			if vectors[stem] == nil {
				vectors[stem] = &vector{name: stem, firstColumn: i}
			}
			c.name, c.vector, c.axis = strings.TrimPrefix(bare, "."), vectors[stem], axis
			c.vector.has[axis] = true
		}
		if c.name != "" && taken[c.name] {
			return r.errorAt(heading, "there are two columns called %s", excerpt(c.name))
		}
		taken[c.name] = true
		r.columns = append(r.columns, c)
	}
	if r.position = vectors[""]; r.position == nil || !r.position.has[0] || !r.position.has[2] {
		return r.errorAt(headings[0], "the header needs columns x and z, each in a cell of its own")
	}
	for i, c := range r.columns {
		switch v := c.vector; {
		case v == nil || v == r.position:
		case !v.has[0] || !v.has[2]:
			return r.errorAt(headings[i], "a vector needs both %s.x and %[1]s.z", v.name)
		case taken[v.name]:
			return r.errorAt(headings[i], "%s is both a column and a vector", excerpt(v.name))
		}
	}
	return nil
}
