package worlds

func (b *builder) addPlaces() {
	for _, entry := range b.file.Places {
		b.claim(entry.Node)
		b.places.Add(entry.Name, entry.Value, &b.shapes)
	}
	b.population.OnLeave = append(b.population.OnLeave, b.places.Release)
}

// dropClaims releases, in the old world, those whose behaviour no longer claims anything.
func (h *inheritance) dropClaims() {
	for i, g := range h.old.groups {
		if h.new.view.places.Admits(h.new.groups[i].Group) {
			continue
		}
		for _, t := range g.Members.Tables() {
			for _, e := range t.Entities() {
				h.old.view.places.Release(h.old.about(e))
			}
		}
	}
}
