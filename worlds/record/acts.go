package record

import (
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/track"
)

// actPart is one of the things that pose some agents, beside the stride that all have.
type actPart interface {
	specs() []track.Spec
	shoot(l *lens, kind int, b *batch)
	fill(acts []character.Act, from *sheet, specs []track.Spec)
}

func actParts() [kinds - blends]actPart {
	return [...]actPart{
		newPart(func(a *character.Act) **character.Blend { return &a.Blend }),
		newPart(func(a *character.Act) **character.Footing { return &a.Footing }),
		newPart(func(a *character.Act) **character.Gaze { return &a.Gaze }),
		newPart(func(a *character.Act) **character.Ragdoll { return &a.Ragdoll }),
	}
}

// actRow is one agent's part. The paths of its fields are the names of channels.
type actRow[T any] struct {
	Key   uint32 // made from the agent's ID
	Value T
}

type part[T any] struct {
	field    func(*character.Act) **T
	channels []track.Channel[actRow[T]]
	rows     []actRow[T]
}

func newPart[T any](field func(*character.Act) **T) *part[T] {
	p := &part[T]{field: field, channels: track.Fields[actRow[T]](millimetre / 2)}
	p.channels[0].Key = true
	return p
}

func (p *part[T]) specs() []track.Spec { return track.Specs(p.channels) }

// shootActs adds a sheet for each part that a batch has. Its agents lie in one table, so all have the same.
func (l *lens) shootActs(b *batch) {
	if first := b.Forms.Act(&b.Entities[0]); first == (character.Act{Stride: first.Stride}) {
		return
	}
	l.acts = reuse.Resized(l.acts, len(b.Entities))
	for i := range b.Entities {
		l.acts[i] = b.Forms.Act(&b.Entities[i])
	}
	for i, part := range l.layout.acts {
		part.shoot(l, blends+i, b)
	}
}

func (p *part[T]) shoot(l *lens, kind int, b *batch) {
	if *p.field(&l.acts[0]) == nil {
		return
	}
	p.rows = reuse.Resized(p.rows, len(l.acts))
	for i := range p.rows {
		p.rows[i].Key, p.rows[i].Value = uint32(b.Entities[i].ID), **p.field(&l.acts[i])
	}
	addSheet(l, b, sheetHeader{kind: kind}, p.channels, p.rows)
}

func (p *part[T]) fill(acts []character.Act, from *sheet, specs []track.Spec) {
	rows := make([]actRow[T], len(acts))
	track.Fill(rows, &from.Sheet, specs, p.channels)
	for i := range acts {
		*p.field(&acts[i]) = &rows[i].Value
	}
}
