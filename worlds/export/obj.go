package export

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/worlds"
)

// model writes the last tick as a Wavefront OBJ, in world space: each sand and soft thing as GROUP, and each ball and body as GROUP.INDEX.
type model struct {
	selection
	lastTick
	out      *bufio.Writer
	line     []byte
	vertices int // written so far
}

func newModel(out io.Writer, _ worlds.View, chosen selection) (format, error) {
	return &model{selection: chosen, out: bufio.NewWriterSize(out, 1<<16)}, nil
}

func (m *model) Close() error {
	if m.view == nil {
		return nil
	}
	frame, skin := m.view.Frame(), new(worlds.Skin)
	fmt.Fprintf(m.out, "# Jostle, tick %d. Metres; Y is up.\n", frame.Tick)
	for i := range frame.Entities {
		e := &frame.Entities[i]
		group, pose := frame.Groups[e.Group].Name, geom.Pose{At: e.Position, Turn: e.Orientation}
		switch name := group + "." + strconv.Itoa(int(e.Index)); {
		case !m.shown[e.Group]:
		case e.Model != nil:
			m.object(name, e.Model.Mesh, func(v geom.Vec3) geom.Vec3 { return pose.Apply(v.Sub(e.Model.Centre).Scale(e.Scale())) })
		case !frame.Skin(e, skin):
		case e.Look == worlds.LookBall:
			m.object(name, &skin.Mesh, func(v geom.Vec3) geom.Vec3 { return pose.Apply(v.Scale(e.Radius)) })
		default:
			m.object(group, &skin.Mesh, func(v geom.Vec3) geom.Vec3 { return v })
		}
	}
	for _, soft := range frame.Softs {
		var drape worlds.Drape
		if frame.Drape(soft, &drape); m.shown[soft.Group] && len(drape.Mesh.Faces) > 0 {
			m.object(frame.Groups[soft.Group].Name, &drape.Mesh, func(v geom.Vec3) geom.Vec3 { return v })
		}
	}
	return m.out.Flush() // which has the first error of any write
}

func (m *model) object(name string, mesh *geom.Mesh, place func(geom.Vec3) geom.Vec3) {
	fmt.Fprintln(m.out, "o", name)
	for _, v := range mesh.Vertices {
		v, m.line = place(v), append(m.line[:0], 'v')
		for _, axis := range [...]float64{v.X, v.Y, v.Z} {
			m.line = numeral.Append(append(m.line, ' '), axis)
		}
		m.endLine()
	}
	for _, face := range mesh.Faces {
		m.line = append(m.line[:0], 'f')
		for _, v := range face {
			m.line = strconv.AppendInt(append(m.line, ' '), int64(m.vertices)+int64(v)+1, 10)
		}
		m.endLine()
	}
	m.vertices += len(mesh.Vertices)
}

func (m *model) endLine() {
	m.line = append(m.line, '\n')
	_, _ = m.out.Write(m.line)
}
