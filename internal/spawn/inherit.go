package spawn

import "slices"

// Inherit renumbers the orders that have been copied from a world's last version, given each shape's new Ref.
// It drops those whose recipe or shape is gone.
func (p *Population) Inherit(old *Population, shapes func(ref uint64) uint64) {
	heirs, taken := make([]*Recipe, len(old.recipes)), map[*Recipe]bool{}
	for _, r := range p.recipes {
		if r.Rate != nil {
			*r.Rate = r.firstRate
		}
	}
	for i, was := range old.recipes {
		at := slices.IndexFunc(p.recipes, func(r *Recipe) bool {
			return !taken[r] && r.pos.File == was.pos.File && r.group.Number == was.group.Number &&
				r.places == was.places && r.once == was.once && (r.Rate == nil) == (was.Rate == nil)
		})
		if at < 0 {
			continue
		}
		heirs[i], taken[p.recipes[at]] = p.recipes[at], true
		if was.Rate != nil && was.firstRate == heirs[i].firstRate {
			*heirs[i].Rate = *was.Rate // which may have been configured
		}
	}
	orders := (*p.orders)[:0]
	for _, o := range *p.orders {
		if r := heirs[o.Recipe]; r != nil && (o.Shape == 0 || shapes(o.Shape) != 0) {
			o.Recipe, o.Shape = r.number, shapes(o.Shape)
			orders = append(orders, o)
		}
	}
	*p.orders = orders
}
