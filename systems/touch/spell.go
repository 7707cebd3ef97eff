package touch

// spell is the substeps for which forecasts are made. When so many stray that lists are made
// again and again, short spells cost less: all paths are fresh at once, and each passes less.
type spell struct {
	start, end float32
	relisted   int // patches, since it started
}

const (
	shortest = 2 // substeps

	// The shares of all patches that have listed again when a spell is
	wild = 0.7 // cut short,
	calm = 0.3 // or followed by a longer one
)

// nextSpell starts another if this one is over or has proved too long, and reports whether it has.
func (s *System) nextSpell() bool {
	length, waste := s.now-s.start, float32(s.relisted)/float32(len(s.patches))
	switch {
	case s.now < s.end && (waste < wild || s.end-s.now < shortest):
		return false
	case waste < calm:
		length *= 2
	}
	end, last := s.now+max(length, shortest), float32(s.w.Substeps)
	if end+shortest/2 > last {
		end = last
	}
	s.spell = spell{start: s.now, end: end}
	return true
}
