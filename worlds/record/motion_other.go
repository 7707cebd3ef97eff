//go:build !amd64 || purego

package record

func (m *motion) readEights(*batch, float64) int { return 0 }
