package constrain

import "github.com/jostle/jostle/internal/diag"

func (s *System) warn(report *diag.Report) {
	for _, b := range s.bonds {
		if b.Begun && !b.Repeats && b.Made == 0 {
			report.Warnf(b.Pos, "%s ties nothing: no point that it picks is in reach of its target; see max_distance", b.Name)
		}
	}
}
