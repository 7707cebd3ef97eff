package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Suggest returns the end of a message about an unknown name: the nearest
// known name if one is close, or else a few of them, the nearest first.
func Suggest(name string, known []string) string {
	const longest, mostListed = 64, 12
	if len(known) == 0 {
		return ""
	}
	name = strings.ToLower(name[:min(len(name), longest)])
	distance := make(map[string]int, len(known))
	for _, k := range known {
		distance[k] = edits(name, strings.ToLower(k[:min(len(k), longest)]))
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	slices.SortStableFunc(known, func(a, b string) int { return distance[a] - distance[b] })
	if distance[known[0]] <= max(1, (len(name)+1)/3) {
		return fmt.Sprintf("; did you mean %q?", known[0])
	}
	if len(known) > mostListed {
		return "; the nearest are " + strings.Join(known[:mostListed/2], ", ")
	}
	return "; expected one of " + strings.Join(known, ", ")
}

// edits counts the insertions, deletions, changes and swaps that turn a into b (Damerau 1964).
func edits(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// Suggest is the function of that name, spared once the report is full of errors, or of warnings alone.
func (r *Report) Suggest(name string, known []string) string {
	if len(r.errors) >= MaxProblems || len(r.errors) == 0 && len(r.warnings) >= MaxProblems {
		return ""
	}
	return Suggest(name, known)
}
