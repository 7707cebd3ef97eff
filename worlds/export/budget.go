package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/take"
	"github.com/jostle/jostle/worlds"
)

// budget is the room that a format has, and what things take of it.
type budget struct {
	extension string
	limit     take.Load
	cost      func(*take.Shot, *take.Actor) take.Cost
}

// weight is what some actors take: once, and for each tick that is written.
type weight struct {
	once   take.Load
	sample float64
}

func (w weight) plus(v weight) weight { return weight{w.once.Plus(v.once), w.sample + v.sample} }

func (w weight) over(samples int64) take.Load {
	return w.once.Plus(take.Load{Bytes: w.sample * float64(samples)})
}

// weigh returns the weight of each group of a frame that is shown, and that of the scenery.
func (b budget) weigh(frame *worlds.Frame, shown []bool) (groups []weight, scenery weight) {
	type shared struct {
		form   *take.Form
		figure *figure.Figure
	}
	groups = make([]weight, len(shown))
	shot, paid := take.New(shown).Shoot(frame, 0), map[shared]bool{}
	for i := range shot.Actors {
		a, sum := &shot.Actors[i], &scenery
		if a.Entity != nil {
			sum = &groups[a.Entity.Group]
		}
		c := b.cost(shot, a)
		if key := (shared{a.Form, a.Figure}); !paid[key] {
			paid[key], c.Own.Bytes = true, c.Own.Bytes+c.Form
		}
		*sum = sum.plus(weight{c.Own, c.Sample})
	}
	return groups, scenery
}

// foresee refuses a run that could outgrow the format, going by its present frame, and says what would fit.
func (b budget) foresee(v worlds.View, chosen selection) error {
	frame := v.Frame()
	groups, scenery := b.weigh(frame, chosen.shown)
	all := scenery
	for _, w := range groups {
		all = all.plus(w)
	}
	// The first is written whatever its tick.
	samples := func(every int64) int64 { return 1 + (frame.Tick%every+chosen.Ticks)/every }
	load := all.over(samples(chosen.Every))
	if load.Within(b.limit) {
		return nil
	}
	var cures []string
	if all.over(2).Within(b.limit) {
		steps := math.Floor((b.limit.Bytes-all.once.Bytes)/all.sample) - 1
		every := int64(math.Ceil(float64(chosen.Ticks) / steps))
		if !all.over(samples(every)).Within(b.limit) {
			every = int64(math.Ceil(float64(chosen.Ticks) / max(steps-1, 1)))
		}
		cures = append(cures, fmt.Sprint("--every ", every))
	}
	if names := b.lightest(frame, groups, scenery, samples(chosen.Every)); names != nil {
		cures = append(cures, "--only "+strings.Join(names, ","))
	}
	cure := "no --every or --only would fit"
	if cures != nil {
		cure = strings.Join(cures, " or ") + " would fit"
	}
	if load.Nodes > b.limit.Nodes {
		if b.extension == ".glb" {
			cure += "; a .usda has crowds as points"
		}
		return fmt.Errorf("this scene needs %.0f nodes, and a %s may have %.0f; %s", load.Nodes, b.extension, b.limit.Nodes, cure)
	}
	return fmt.Errorf("%d ticks of this scene could take %s, and a %s may have %s; %s",
		samples(chosen.Every), gigabytes(load.Bytes), b.extension, gigabytes(b.limit.Bytes), cure)
}

// lightest returns the names of as many groups as fit together, in the scene's order.
func (b budget) lightest(frame *worlds.Frame, groups []weight, sum weight, samples int64) (names []string) {
	var order []int
	for g := range groups {
		if groups[g] != (weight{}) {
			order = append(order, g)
		}
	}
	slices.SortStableFunc(order, func(g, h int) int { return cmp.Compare(groups[g].over(samples).Bytes, groups[h].over(samples).Bytes) })
	var fit []int
	for _, g := range order {
		if more := sum.plus(groups[g]); more.over(samples).Within(b.limit) {
			sum, fit = more, append(fit, g)
		}
	}
	for _, g := range slices.Sorted(slices.Values(fit)) {
		names = append(names, frame.Groups[g].Name)
	}
	return names
}

// outgrown is the error of a run that has become larger than its first frame foretold.
func (b budget) outgrown(tick int64) error {
	return fmt.Errorf("the %s is whole up to tick %d, where it reached its limit of %s or %.0f nodes; use a larger --every, or --only",
		b.extension, tick, gigabytes(b.limit.Bytes), b.limit.Nodes)
}

func gigabytes(bytes float64) string {
	if bytes >= 1e11 {
		return fmt.Sprintf("%.0f GB", bytes/1e9)
	}
	return fmt.Sprintf("%.3g GB", bytes/1e9)
}
