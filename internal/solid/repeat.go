package solid

// Repeat makes it several copies of what it was, one after another, with no partner
// between any two. They share their meshes and colliders. Its Properties stay those of one.
func (r *Ruin) Repeat(copies int) {
	chunks, fragments := r.Chunks, r.Fragments
	for range copies - 1 {
		firstChunk, firstFragment := int32(len(r.Chunks)), int32(len(r.Fragments))
		for _, c := range chunks {
			owners := make([]int32, len(c.Owners))
			for part, owner := range c.Owners {
				owners[part] = firstFragment + owner
			}
			c.First, c.End, c.Owners = firstFragment+c.First, firstFragment+c.End, owners
			r.Chunks = append(r.Chunks, c)
		}
		for _, f := range fragments {
			if f.Chunk += firstChunk; f.Partner >= 0 {
				f.Partner += firstFragment
			}
			r.Fragments = append(r.Fragments, f)
		}
	}
}
