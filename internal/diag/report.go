package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxProblems is how many errors, and how many warnings, a report keeps.
const MaxProblems = 100

// Report gathers the problems of a set of files. The zero value is ready.
type Report struct {
	errors, warnings []*Problem
	sources          map[string]string
}

// Source gives the report a file's text, from which it quotes lines.
func (r *Report) Source(file, text string) {
	if r.sources == nil {
		r.sources = map[string]string{}
	}
	r.sources[file] = text
}

// Errorf adds an error.
func (r *Report) Errorf(pos Pos, format string, args ...any) { r.keep(Errorf(pos, format, args...)) }

// Warnf adds a warning.
func (r *Report) Warnf(pos Pos, format string, args ...any) {
	r.keep(&Problem{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Add adds err at its own place if it has one, or else at pos.
func (r *Report) Add(pos Pos, err error) {
	if problem, ok := errors.AsType[*Problem](err); ok {
		r.keep(problem)
		return
	}
	r.Errorf(pos, "%v", err)
}

func (r *Report) keep(p *Problem) {
	list := &r.errors
	if p.Warning {
		list = &r.warnings
	}
	// An anchor, or a behaviour that two groups share, is read more than once.
	same := func(q *Problem) bool { return q.Pos == p.Pos && q.Message == p.Message }
	if len(*list) < MaxProblems && !slices.ContainsFunc(*list, same) {
		*list = append(*list, r.Quote(p))
	}
}

// Quote fills in the problem's source line, and returns it.
func (r *Report) Quote(p *Problem) *Problem {
	number := 0
	for line := range strings.Lines(r.sources[p.Pos.File]) {
		if number++; number == p.Pos.Line {
			p.Source = strings.TrimRight(line, "\r\n")
			break
		}
	}
	return p
}

// Failed reports whether there is an error.
func (r *Report) Failed() bool { return len(r.errors) > 0 }

// Err returns the errors as one, in file order, or nil.
func (r *Report) Err() error {
	if !r.Failed() {
		return nil
	}
	return sorted(r.errors)
}

// Warnings returns the warnings in file order.
func (r *Report) Warnings() Problems { return sorted(r.warnings) }

func sorted(problems Problems) Problems {
	return slices.SortedStableFunc(slices.Values(problems), func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
}

// Problems is several problems as one error.
type Problems []*Problem

func (ps Problems) Error() string {
	var lines []string
	for _, p := range ps {
		lines = append(lines, p.Error())
	}
	if len(ps) == MaxProblems {
		lines = append(lines, fmt.Sprintf("stopped after %d problems", MaxProblems))
	}
	return strings.Join(lines, "\n")
}
