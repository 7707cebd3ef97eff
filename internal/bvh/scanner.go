package bvh

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/jostle/jostle/internal/textfile"
)

// scanner reads words, in any case. After an error it keeps that one, and has no more.
type scanner struct {
	name, text string
	start, end int // of the last word
	err        error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = textfile.ErrorAt(s.name, s.text, s.start, format, args...)
	}
	s.end = len(s.text)
}

func blank(c byte) bool { return c <= ' ' || c == ':' }
func brace(c byte) bool { return c == '{' || c == '}' }

// ended moves to the next word, and reports whether there is none.
func (s *scanner) ended() bool {
	for s.end < len(s.text) && blank(s.text[s.end]) {
		s.end++
	}
	s.start = s.end
	return s.end == len(s.text)
}

func (s *scanner) word() string {
	if !s.ended() {
		for s.end++; !brace(s.text[s.start]) && s.end < len(s.text) && !blank(s.text[s.end]) && !brace(s.text[s.end]); {
			s.end++
		}
	}
	return s.text[s.start:s.end]
}

// line returns what is left of the present one.
func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.text[s.end:], "\n")
	return line
}

func (s *scanner) wordsInLine() (n int) {
	for range strings.FieldsSeq(s.line()) {
		n++
	}
	return n
}

// label reads a joint's name, which may have spaces and colons.
func (s *scanner) label() string {
	name, _, _ := strings.Cut(s.line(), "{")
	s.end += len(name)
	return strings.Clone(strings.TrimSpace(name))
}

// take reads the next word only if it is the one given.
func (s *scanner) take(keyword string) bool {
	found := strings.EqualFold(s.word(), keyword)
	if !found {
		s.end = s.start
	}
	return found
}

func (s *scanner) expect(keyword string) {
	if !s.take(keyword) {
		s.fail("expected %s, not %s", keyword, shown(s.word()))
	}
}

func shown(word string) string {
	if word == "" {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", word)
}

func (s *scanner) number() float64 {
	const farthest = 1e9
	word := s.word()
	x, err := strconv.ParseFloat(word, 64)
	switch {
	case err != nil && strings.Contains(word, ","):
		s.fail("%s is not a number; decimals need a point, and numbers a space between them", shown(word))
	case err != nil || !(math.Abs(x) <= farthest):
		s.fail("expected a number within %g of 0, not %s", farthest, shown(word))
	default:
		return x
	}
	return 0
}

func (s *scanner) count(of string, most int) int {
	word := s.word()
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > most {
		s.fail("expected a count of %s up to the limit of %d, not %s", of, most, shown(word))
		return 0
	}
	return n
}
