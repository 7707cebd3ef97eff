package record

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/worlds"
)

type (
	batch   = backstage.Batch[worlds.Entity, worlds.Forms]
	scanner = backstage.Scanner[worlds.Frame, worlds.Entity, worlds.Forms]
)

// lens is one worker's share of a camera. It turns batches into sheets.
type lens struct {
	camera  *camera
	sheets  map[sheetKey]*numberedSheet // those of the camera's that it has used, which need no lock
	layout  layout
	scratch track.Scratch
	out     []byte

	acts     []character.Act
	skin     worlds.Skin
	vertices []vertex
}

func (l *lens) shoot(world scanner, b *batch) {
	if b.Bare {
		l.shootBare(world, b)
		return
	}
	world.Describe(b)
	look := b.Entities[0].Look
	h := sheetHeader{kind: kindOf(look), of: uint64(b.Group), form: int(look), stamp: stampOfEntities(b.Entities)}
	l.layout.motion.read(b, turnSteps[h.kind])
	switch addSheet(l, b, h, l.layout.entities[h.kind], b.Entities); look {
	case worlds.LookPerson:
		l.shootActs(b)
	case worlds.LookBall, worlds.LookSand:
		for i := range b.Entities {
			l.shootSkin(b, &b.Entities[i])
		}
	}
}

// shootBare describes a batch only if something in it has changed that seldom does.
func (l *lens) shootBare(world scanner, b *batch) {
	h := sheetHeader{kind: people, of: uint64(b.Group), form: int(worlds.LookPerson), stamp: stampOfBare(b)}
	if !l.sheet(b, h).Quiet(len(b.Entities), h.stamp) {
		world.Describe(b)
	}
	l.layout.motion.read(b, turnSteps[people])
	addSheet(l, b, h, l.layout.bare, b.Entities)
}

func (l *lens) sheet(b *batch, h sheetHeader) *numberedSheet {
	key := sheetKey{h.kind, h.of, b.Table, b.Row}
	s := l.sheets[key]
	if s == nil {
		s = l.camera.sheet(key)
		l.sheets[key] = s
	}
	return s
}

func addSheet[Row any](l *lens, b *batch, h sheetHeader, channels []track.Channel[Row], rows []Row) {
	s := l.sheet(b, h)
	h.number, h.rows = s.number, len(rows)
	l.out = track.Append(h.appendTo(l.out), &s.Sheet, &l.scratch, channels, rows, h.stamp)
}

// shootSkin adds how far each vertex is from that of a mesh, or no rows if none has moved.
func (l *lens) shootSkin(b *batch, e *entity) {
	mesh, deformed := l.camera.skin(b, e, &l.skin)
	l.vertices = l.vertices[:0]
	for i := 0; deformed && i < len(mesh.Vertices); i++ {
		if l.vertices = append(l.vertices, vertex{at: l.skin.Mesh.Vertices[i].Sub(mesh.Vertices[i])}); e.Look == worlds.LookSand {
			l.vertices[i].depth = l.skin.Depths[i]
		}
	}
	addSheet(l, new(batch), sheetHeader{kind: skins, of: e.ID, form: l.camera.number(mesh)}, l.layout.skins, l.vertices)
}

// meshKey tells the meshes of skins apart by their faces.
type meshKey struct {
	faces    *[]int32
	deformed bool
}

// skin fills in an entity's, and returns the first like it that was seen.
func (c *camera) skin(b *batch, e *entity, into *worlds.Skin) (mesh *geom.Mesh, deformed bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	b.Forms.Skin(e, into)
	key := meshKey{&into.Mesh.Faces[0], e.Look != worlds.LookBall || into.Dented}
	if c.meshes[key] == nil {
		c.meshes[key] = &geom.Mesh{Vertices: slices.Clone(into.Mesh.Vertices), Faces: into.Mesh.Faces}
	}
	return c.meshes[key], key.deformed
}
