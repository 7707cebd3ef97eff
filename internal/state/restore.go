package state

// Restore takes the world to a snapshot.
func (w *World) Restore(snapshot []byte) error {
	w.Restores++
	if err := w.World.Restore(snapshot); err != nil {
		return err
	}
	for _, g := range w.Groups {
		w.Complete(g.Members, g.Components)
	}
	return nil
}
