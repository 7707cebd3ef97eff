package worlds

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"math"

	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/systems/navigate"
)

// costsCommand is an edit of the cost grid.
type costsCommand struct {
	Cells  roadmap.Cells `json:"cells"`
	Values []byte        `json:"values"` // little-endian float32, since JSON has no infinity

	patch navigate.Patch
}

// SetCosts queues new costs for a rectangle of the cost grid, which navigation heeds from the next Step.
// It calls cost once for each cell before it returns, so call it again for the cells that change.
//
// Cell (x, y) is the square of ground that begins at x and z of those numbers times the scene's
// navigation.cell_size, on every storey. A metre in it is as bad as cost metres elsewhere: from 0.01 to
// 1e6, or infinity for a cell that no way may enter. A cell that was never set costs 1.
func (w *World) SetCosts(cells image.Rectangle, cost func(x, y int) float64) error {
	if err := w.view.navigate.CheckCells(int64(cells.Min.X), int64(cells.Min.Y), int64(cells.Dx()), int64(cells.Dy())); err != nil {
		return fmt.Errorf("setting costs: %w", err)
	}
	c := costsCommand{Cells: roadmap.Cells{X: int32(cells.Min.X), Y: int32(cells.Min.Y), Columns: int32(cells.Dx()), Rows: int32(cells.Dy())}}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			c.Values = binary.LittleEndian.AppendUint32(c.Values, math.Float32bits(float32(cost(x, y))))
		}
	}
	encoded, _ := json.Marshal(command{Costs: &c}) // it holds only integers and bytes
	return w.Queue(encoded)
}

func (w *World) queueCosts(c command) error {
	p := &c.Costs.patch
	p.Cells = c.Costs.Cells
	for rest := c.Costs.Values; len(rest) >= 4; rest = rest[4:] {
		p.Costs = append(p.Costs, math.Float32frombits(binary.LittleEndian.Uint32(rest)))
	}
	var queued roadmap.Cells
	for _, earlier := range w.queued {
		if earlier.Costs != nil {
			queued = queued.Union(earlier.Costs.Cells)
		}
	}
	if err := w.view.navigate.Check(p, queued); err != nil {
		return fmt.Errorf("setting costs: %w", err)
	}
	w.queued = append(w.queued, c)
	return nil
}
