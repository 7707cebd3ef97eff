package meshfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

// words reads text a line at a time, and each line a word at a time.
type words struct {
	name   string
	unread string // the lines after this one
	rest   string // of this line
	line   int
}

// nextLine moves to the next line that is not blank, if there is one.
func (w *words) nextLine() bool {
	for w.unread != "" {
		w.rest, w.unread, _ = strings.Cut(w.unread, "\n")
		w.line++
		if w.rest = strings.TrimSpace(w.rest); w.rest != "" {
			return true
		}
	}
	return false
}

// word returns the next word of the line, or "" at its end.
func (w *words) word() string {
	text, start := w.rest, 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	w.rest = text[end:]
	return text[start:end]
}

// place puts an error at the current line.
func (w *words) place(err error) error {
	return diag.Errorf(diag.Pos{File: w.name, Line: w.line}, "%v", err)
}

func parseNumber(word string) (float64, error) {
	if word == "" {
		return 0, errors.New("the line ends where a number should be")
	}
	value, err := strconv.ParseFloat(word, 64)
	if err != nil {
		if strings.Contains(word, ",") {
			return 0, fmt.Errorf("%.40q is not a number; decimals need a point, and numbers a space between them", word)
		}
		return 0, fmt.Errorf("%.40q is not a number", word)
	}
	return value, nil
}

func parsePoint(word func() string) (geom.Vec3, error) {
	var axes [3]float64
	for i := range axes {
		var err error
		if axes[i], err = parseNumber(word()); err != nil {
			return geom.Vec3{}, err
		}
	}
	return geom.Vec3{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}
