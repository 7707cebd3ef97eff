package record

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/worlds"
)

// picture is a player's frame, and the scratch for making it.
type picture struct {
	frame    worlds.Frame
	unsorted []entity
	order    []rank
	forms    map[sheetKey]*sheet
	vertices []vertex
	acts     []character.Act // as unsorted
}

type rank struct {
	id  uint64
	row int
}

// develop makes the frame from the sheets. It refuses one that a world could not have shown.
func (p *Player) develop() {
	f, set := &p.frame, &p.setting
	if !p.in.Require(set.whole() && (f.Forms == nil || len(f.Groups) == len(set.Groups) && len(f.Measures) == len(set.Measures))) {
		return
	}
	f.Tick, f.Forms, f.Scenery, f.Surfaces = p.cursor.Tick(p.at), forms{p}, set.Scenery, f.Surfaces[:0]
	f.Time, f.Softs, f.Measures, f.Groups = float64(f.Tick)/p.TickRate(), set.Softs, set.Measures, slices.Clone(set.Groups)
	for g := range f.Groups {
		f.Groups[g].States = slices.Clone(f.Groups[g].States)
	}
	for _, s := range set.Surfaces {
		f.Surfaces = append(f.Surfaces, *s)
	}
	p.unsorted, p.acts, p.order, p.forms = p.unsorted[:0], p.acts[:0], p.order[:0], map[sheetKey]*sheet{}
	for _, s := range p.present {
		switch {
		case s.kind < skins:
			p.addEntities(s)
		case s.kind < blends:
			p.forms[sheetKey{kind: s.kind, of: s.of}] = s
		case p.in.Require(s.rows <= len(p.acts)):
			p.layout.acts[s.kind-blends].fill(p.acts[len(p.acts)-s.rows:], s, (*set.Channels)[s.kind])
		}
	}
	slices.SortFunc(p.order, func(a, b rank) int { return cmp.Compare(a.id, b.id) })
	f.Entities = reuse.Resized(f.Entities, len(p.order))
	for i, r := range p.order {
		f.Entities[i] = p.unsorted[r.row]
		p.in.Require(p.drawable(&f.Entities[i], &p.acts[r.row]) && (i == 0 || r.id > p.order[i-1].id))
	}
}

func (s *setting) whole() bool {
	return !slices.Contains(s.Surfaces, nil) &&
		!slices.ContainsFunc(s.Softs, func(soft worlds.Soft) bool { return soft.Topology == nil || uint(soft.Group) >= uint(len(s.Groups)) }) &&
		!slices.ContainsFunc(s.Measures, func(m worlds.Measure) bool { return m.Every < 1 }) &&
		!slices.ContainsFunc(s.Scenery, func(shape worlds.Scenery) bool { return shape.Mesh == nil }) &&
		!slices.ContainsFunc(s.Groups, func(g worlds.Group) bool { return g.Surface < -1 || g.Surface >= len(s.Surfaces) })
}

func (p *Player) addEntities(s *sheet) {
	if !p.in.Require(s.of < uint64(len(p.frame.Groups))) {
		return
	}
	first, group := len(p.unsorted), &p.frame.Groups[s.of]
	p.unsorted, p.acts = append(p.unsorted, make([]entity, s.rows)...), append(p.acts, make([]character.Act, s.rows)...)
	rows := p.unsorted[first:]
	track.Fill(rows, &s.Sheet, (*p.setting.Channels)[s.kind], p.layout.entities[s.kind])
	group.Count += len(rows)
	for i := range rows {
		e := &rows[i]
		widen(e)
		e.Group, e.Look, p.acts[first+i].Stride = int32(s.of), worlds.Look(s.form), e.Stride
		if e.State != -1 && p.in.Require(e.State >= 0 && int(e.State) < len(group.States)) {
			group.States[e.State].Count++
		}
		p.order = append(p.order, rank{e.ID, first + i})
	}
}

// drawable reports whether an entity has all that its look needs.
func (p *Player) drawable(e *entity, act *character.Act) bool {
	if !e.Position.Finite() || !(e.Radius >= 0 && e.Radius <= state.MaxDistance) {
		return false
	}
	switch e.Look {
	case worlds.LookPerson:
		return e.Character != nil && e.Character.Fits(act)
	case worlds.LookBody:
		return e.Model != nil
	case worlds.LookBall, worlds.LookSand:
		return p.frame.Groups[e.Group].Surface >= 0 && p.forms[sheetKey{kind: skins, of: e.ID}] != nil
	}
	return e.Look <= worlds.LookParticle
}

// forms is the [worlds.Forms] of a player.
type forms struct{ player *Player }

func (f forms) Skin(e *entity, into *worlds.Skin) bool {
	p := f.player
	s := p.forms[sheetKey{kind: skins, of: e.ID}]
	if s == nil {
		return false
	}
	p.vertices = reuse.Zeroed(p.vertices, s.rows)
	track.Fill(p.vertices, &s.Sheet, (*p.setting.Channels)[skins], p.layout.skins)
	into.Mesh.Vertices, into.Mesh.Faces = append(into.Mesh.Vertices[:0], s.mesh.Vertices...), s.mesh.Faces
	into.Depths, into.Dented = reuse.Zeroed(into.Depths, len(s.mesh.Vertices)), e.Look == worlds.LookBall && s.rows > 0
	for i, v := range p.vertices {
		into.Mesh.Vertices[i], into.Depths[i] = s.mesh.Vertices[i].Add(v.at), v.depth
	}
	return true
}

func (f forms) Act(e *entity) character.Act {
	p := f.player
	if at, ok := slices.BinarySearchFunc(p.order, e.ID, func(r rank, id uint64) int { return cmp.Compare(r.id, id) }); ok {
		return p.acts[p.order[at].row]
	}
	return character.Act{}
}

func (f forms) Pellets(growth []float32, of *worlds.Surface) []float32 {
	p, first := f.player, len(growth)
	surface := slices.IndexFunc(p.frame.Surfaces, func(s worlds.Surface) bool { return s.Mesh == of.Mesh && s.Name == of.Name })
	growth = append(growth, make([]float32, len(of.Centres))...)
	if s := p.forms[sheetKey{kind: pellets, of: uint64(surface)}]; s != nil && s.rows <= len(of.Centres) {
		track.Fill(growth[first:][:s.rows], &s.Sheet, (*p.setting.Channels)[pellets], p.layout.pellets)
	}
	return growth
}
