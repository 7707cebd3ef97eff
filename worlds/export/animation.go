package export

import (
	"cmp"
	"io"

	"github.com/jostle/jostle/internal/spool"
	"github.com/jostle/jostle/internal/take"
	"github.com/jostle/jostle/internal/take/glb"
	"github.com/jostle/jostle/internal/take/usda"
	"github.com/jostle/jostle/worlds"
)

// animation writes a whole run in three dimensions. Those formats are ordered by thing and not by
// tick, so it spools each tick as it comes, and puts the file together when it is closed.
type animation struct {
	selection
	budget
	out    io.Writer
	spool  *spool.Spool
	take   *take.Take
	writer take.Writer
	tick   int64 // which runs on through a Restore, as a recording does
	begun  bool
	full   error
}

func newGLB(out io.Writer, v worlds.View, chosen selection) (format, error) {
	s := new(spool.Spool)
	return newAnimation(out, v, chosen, s, glb.New(s, v.TickRate()), budget{".glb", glb.Limit, glb.Cost})
}

func newUSDA(out io.Writer, v worlds.View, chosen selection) (format, error) {
	s := new(spool.Spool)
	return newAnimation(out, v, chosen, s, usda.New(s, v.TickRate(), chosen.Beside), budget{".usda", usda.Limit, usda.Cost})
}

func newAnimation(out io.Writer, v worlds.View, chosen selection, s *spool.Spool, w take.Writer, b budget) (format, error) {
	chosen.Every = cmp.Or(chosen.Every, 1)
	if err := b.foresee(v, chosen); err != nil {
		return nil, err
	}
	return &animation{selection: chosen, budget: b, out: out, spool: s, take: take.New(chosen.shown), writer: w}, nil
}

func (a *animation) add(v worlds.View) error {
	if a.tick++; !a.begun {
		a.tick = v.Tick()
	} else if a.tick%a.Every != 0 || a.full != nil {
		return a.full
	}
	a.begun = true
	a.writer.Add(a.take.Shoot(v.Frame(), a.tick))
	if !a.writer.Load().Within(a.limit) {
		a.full = a.outgrown(v.Tick())
	}
	return cmp.Or(a.spool.Err(), a.full)
}

func (a *animation) Close() error {
	defer a.spool.Close()
	if !a.begun {
		return nil
	}
	file, err := a.writer.Finish()
	if err != nil {
		return err
	}
	return file.Print(&meter{a.out, 0, file.Len(), a.Progress})
}

// meter tells how much of a file has been written.
type meter struct {
	out         io.Writer
	done, total int64
	tell        func(done, total int64)
}

func (m *meter) Write(data []byte) (int, error) {
	n, err := m.out.Write(data)
	if m.done += int64(n); m.tell != nil {
		m.tell(m.done, m.total)
	}
	return n, err
}
