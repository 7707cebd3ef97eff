package worlds

func (b *builder) addPlaces() {
	for _, entry := range b.file.Places {
		b.claim(entry.Node)
		b.places.Add(entry.Name, entry.Value, &b.shapes)
	}
	b.population.OnLeave = append(b.population.OnLeave, b.places.Release)
}
