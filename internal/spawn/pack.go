package spawn

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// mostSites bounds the search of a lattice over a wide region with little ground in it.
const mostSites = 3 * state.MaxEntities

// pack places a whole order anew on a shaken hexagonal lattice. Darts jam with
// about half of the ground covered, and a lattice covers nine tenths. The room
// holds others first, and then those of the order that darts have placed.
func (p *Population) pack(r *Recipe, in region, others, n int) {
	w, placed, radius := p.world, p.room.Len()-others, p.room.Largest(others)
	if placed == 0 || in.area == nil {
		p.fault(r, "there is no room for %s: no free, walkable ground was found where they spawn", r.group.Name)
		return
	}
	made := p.newcomer[len(p.newcomer)-placed:]
	p.room.Keep(others)

	const cellShare = 0.8660254037844386 // of the spacing squared
	tightest, area := float64(radius*2.0001), in.area.Size()
	if fit := area / (tightest * tightest * cellShare); float64(n) > float64(1.5*fit)+10 {
		p.fault(r, "%d %s do not fit where they spawn: its %.4g m² hold at most %.0f of radius %.3g m", n, r.group.Name, area, fit, radius)
		return
	}
	var sites []geom.Vec3
	for spacing := math.Inf(1); len(sites) < n; {
		if spacing == tightest {
			p.fault(r, "%d %s do not fit where they spawn: there is room for %d of radius %.3g m", n, r.group.Name, max(len(sites), len(made)), radius)
			return
		}
		spacing = max(min(math.Sqrt(area/cellShare/float64(n)), spacing*0.97*math.Sqrt(float64(len(sites)+1)/float64(n))), tightest)
		sites = p.lattice(r, in, spacing, radius)
	}

	table := w.Table(r.group.Components...)
	for i := range n {
		j := i + r.group.Key.For(placing).With(uint64(i)).Below(len(sites)-i)
		sites[i], sites[j] = sites[j], sites[i]
		if i < len(made) {
			p.room.Add(sites[i], p.stand(p.about(made[i].entity), r, sites[i], 0))
			continue
		}
		ctx := p.conceive(r, table)
		p.room.Add(sites[i], p.stand(ctx, r, sites[i], 0))
		p.admit(ctx, r)
	}
}

// lattice returns the free sites of a region, on every storey.
func (p *Population) lattice(r *Recipe, in region, spacing, radius float64) (sites []geom.Vec3) {
	w, box := p.world, in.box
	if !w.Ground.Endless() {
		bounds := w.Ground.Bounds()
		box = geom.Box{Min: bounds.Closest(box.Min), Max: bounds.Closest(box.Max)}
	}
	size, pitch, play := box.Size(), spacing*math.Sqrt(3)/2, (spacing-float64(2*radius))/2
	storeys := math.Ceil(size.Y/w.Walkable.Height) + 1
	if (size.X/spacing+1)*(size.Z/pitch+1)*storeys > mostSites {
		return nil
	}
	corner := box.Min.Add(geom.Vec3{X: 1.001, Z: 1.001}.Scale(radius))
	for row := range int(size.Z/pitch) + 1 {
		for column := range int(size.X/spacing) + 1 {
			key := r.group.Key.With(uint64(row)).With(uint64(column))
			shake := geom.Vec2{X: play * key.Unit()}.Turn(key.With(0).Between(0, 2*math.Pi))
			at := corner.Add(geom.Vec3{X: float64(2*column + row%2), Z: float64(row)}.Mul(geom.Vec3{X: spacing / 2, Z: pitch})).Add(shake.At(0))
			last := math.Inf(-1)
			for storey := range int(storeys) {
				foot, ok := w.Ground.Drop(at.Add(geom.Vec3{Y: w.Walkable.Height}.Scale(float64(storey))))
				if ok && foot.Y > last && (in.shape == nil || in.shape.Inside(foot)) && p.free(foot, radius) {
					sites, last = append(sites, foot), foot.Y
				}
			}
		}
	}
	return sites
}
