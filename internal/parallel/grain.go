package parallel

// Grain is how many items make one part of a job.
type Grain int

// Parts returns how many some items make.
func (g Grain) Parts(items int) int { return (items + int(g) - 1) / int(g) }

// Span returns the first item of a part, and the one after its last.
func (g Grain) Span(part, items int) (start, end int) {
	return part * int(g), min((part+1)*int(g), items)
}

// Part returns one part of a list.
func Part[T any](g Grain, part int, items []T) []T {
	start, end := g.Span(part, len(items))
	return items[start:end]
}
