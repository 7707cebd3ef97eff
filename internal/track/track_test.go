package track

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/wire"
)

type row struct {
	ID       uint64
	X, Speed float64
	Level    float32
	State    int16
	On       bool
	Name     *string
}

const step, tickRate = 1.0 / 1024, 30

var names = []*string{nil, new("a"), new("b")}

func channels() []Channel[row] {
	key := Bits("id", 0, func(r *row) *uint64 { return &r.ID })
	key.Key = true
	return append(Seldom(key, Bits("id.high", 1, func(r *row) *uint64 { return &r.ID })),
		Rated("x", step, tickRate, func(r *row) *float64 { return &r.X }, func(r *row) *float64 { return &r.Speed }),
		Smooth("level", step, func(r *row) *float32 { return &r.Level }),
		Whole("state", func(r *row) *int16 { return &r.State }),
		Flag("on", func(r *row) *bool { return &r.On }),
		Pointer("name", func(r *row) **string { return &r.Name },
			func(name *string) int32 { return int32(slices.Index(names, name)) }, func(n int32) *string { return names[n] }),
	)
}

func stampOf(rows []row) (stamp uint64) {
	for _, r := range rows {
		stamp = 1001*stamp + r.ID
	}
	return stamp
}

func TestRowsComeBackWithinHalfAStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rows []row
		var written, read Sheet
		var scratch Scratch
		all, id := channels(), uint64(math.MaxUint32-3)
		for range 30 {
			switch pick := rapid.IntRange(0, 40).Draw(t, "row"); rapid.IntRange(0, 7).Draw(t, "change") {
			case 0, 1:
				id++
				rows = append(rows, row{ID: id, X: rapid.Float64Range(-1e6, 1e6).Draw(t, "x"), Speed: float64(pick % 3), Name: names[pick%3]})
			case 2:
				rows = slices.Delete(rows, min(pick%4, len(rows)), min(pick%4+pick/10, len(rows)))
			case 3:
				slices.Reverse(rows)
			case 4:
				written.Reset()
				read.Reset()
			case 5:
				for i := range rows {
					rows[i].Speed, rows[i].State, rows[i].On, rows[i].Level = float64(pick%5*i), int16(pick%2*-i), pick%2 == 1, float32(pick%3)/3
				}
			}
			for i := range rows {
				rows[i].X += rows[i].Speed / tickRate
			}
			in := wire.Reader{Rest: Append(nil, &written, &scratch, all, rows, stampOf(rows))}
			if read.Read(&in, &scratch, Specs(all), len(rows)); in.Err != nil || len(in.Rest) > 0 {
				t.Fatalf("%d bytes are left, with %v", len(in.Rest), in.Err)
			}
			got := make([]row, len(rows))
			Fill(got, &read, Specs(all), all)
			for i, want := range rows {
				g := got[i]
				near := math.Abs(g.X-want.X) <= step/2 && math.Abs(g.Speed-want.Speed) <= 1.01*step*tickRate && math.Abs(float64(g.Level-want.Level)) <= step/2
				if g.X, g.Speed, g.Level = want.X, want.Speed, want.Level; !near || g != want {
					t.Fatalf("%+v came back as %+v", want, got[i])
				}
			}
		}
	})
}

func TestWhatGoesAsPredictedCostsNothing(t *testing.T) {
	var sheet Sheet
	var out []byte
	rows := make([]row, 100)
	for tick := range 2 {
		for i := range rows {
			rows[i] = row{ID: uint64(i), X: float64(i * tick), Speed: float64(i * tickRate), State: 3}
		}
		out = Append(nil, &sheet, new(Scratch), channels(), rows, stampOf(rows))
	}
	if len(out) != 1 {
		t.Errorf("the second tick took %d bytes", len(out))
	}
}
