package points

import (
	"strings"

	"github.com/jostle/jostle/internal/textfile"
)

// cell is a value without its quotes or the space round it.
type cell struct {
	text   string
	offset int // in the file's text
}

// scanner cuts text into rows of cells (RFC 4180), allowing space round quotes.
// Unlike encoding/csv it allocates nothing for a row.
type scanner struct {
	name, text string
	separator  byte
	at, line   int
	row        []cell // reused
}

const maxColumns = 1 << 14 // as in a spreadsheet

func (s *scanner) more() bool { return s.at < len(s.text) }

func (s *scanner) errorAt(c cell, format string, args ...any) error {
	return textfile.ErrorAt(s.name, s.text, c.offset, format, args...)
}

func (s *scanner) scanRow() error {
	for s.row = s.row[:0]; len(s.row) < maxColumns; {
		c, err := s.scanCell()
		if err != nil {
			return err
		}
		s.row = append(s.row, c)
		if !s.more() {
			return nil
		}
		if s.at++; s.text[s.at-1] == '\n' {
			s.line++
			return nil
		}
	}
	return s.errorAt(s.row[0], "this row has more than %d cells", maxColumns)
}

// scanCell stops at the separator or line end that follows the cell.
func (s *scanner) scanCell() (cell, error) {
	s.skipSpace()
	start := s.at
	if s.more() && s.text[start] == '"' {
		return s.scanQuoted()
	}
	end, text, separator := start, s.text, s.separator
	for end < len(text) && text[end] != separator && text[end] != '\n' {
		end++
	}
	s.at = end
	return cell{strings.TrimSpace(text[start:end]), start}, nil
}

func (s *scanner) scanQuoted() (cell, error) {
	c := cell{offset: s.at}
	for s.more() && s.text[s.at] == '"' { // a doubled quote goes round again
		length := strings.IndexByte(s.text[s.at+1:], '"')
		if length < 0 {
			return c, s.errorAt(c, "this quote is never closed")
		}
		s.at += length + 2
	}
	inner := s.text[c.offset+1 : s.at-1]
	s.line += strings.Count(inner, "\n")
	c.text = strings.TrimSpace(strings.ReplaceAll(inner, `""`, `"`))
	if s.skipSpace(); s.more() && s.text[s.at] != s.separator && s.text[s.at] != '\n' {
		return c, s.errorAt(c, `this cell goes on after its closing quote; inside quotes, write a quote as ""`)
	}
	return c, nil
}

func (s *scanner) skipSpace() {
	for s.more() && (s.text[s.at] == ' ' || s.text[s.at] == '\t' && s.separator != '\t') {
		s.at++
	}
}

// rowIsBlank reports whether the row has only empty cells, or is one cell of # comment.
func (s *scanner) rowIsBlank() bool {
	for _, c := range s.row {
		if c.text != "" {
			return len(s.row) == 1 && c.text[0] == '#'
		}
	}
	return true
}
