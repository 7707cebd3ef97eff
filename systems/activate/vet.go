package activate

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	for _, g := range s.world.Groups {
		if r := s.ofGroup[g]; r != nil && g == r.FragmentGroup {
			s.world.Vet("fragments", func() bool {
				return int(g.Made) <= len(r.fragments) && (r.ChunkGroup == nil || int(r.ChunkGroup.Made) <= len(r.chunks))
			})
		}
	}
}
