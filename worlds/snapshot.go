package worlds

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"

	"github.com/jostle/jostle/internal/state"
)

// SimulationVersion changes with anything that changes a result. Programs that
// have the same one give the same hashes for the same scene and commands.
const SimulationVersion = 1

// A snapshot is its magic, a little-endian header, and then a snapshot of package ecs:
//
//	format       4 bytes
//	simulation   4 bytes
//	scene        8 bytes, of its own file and its settings
//	files        4 bytes of count, and 8 for each of the others
//	checksum     4 bytes: CRC-32 of the header up to here
//
// If behaviours have been reloaded, these come between: editsMagic, a length and a CRC-32 of 4 bytes each, and the edits as JSON.
const (
	editsMagic     = "edits\n"
	snapshotMagic  = "\x89JSNAP\r\n"
	snapshotFormat = 1
	snapshotHeader = 20 // up to the files
)

var errDamagedSnapshot = errors.New("the snapshot is damaged or cut short")

// Snapshot appends the world's state to a buffer. It leaves out what never
// changes, such as meshes, and the commands that are queued. It panics within a tick or an [ecs.Each].
func (w *World) Snapshot(buffer []byte) []byte {
	if w.host.running() {
		panic("worlds: a snapshot can be taken only between ticks")
	}
	buffer = append(buffer, snapshotMagic...)
	header := len(buffer)
	buffer = binary.LittleEndian.AppendUint32(buffer, snapshotFormat)
	buffer = binary.LittleEndian.AppendUint32(buffer, SimulationVersion)
	buffer = binary.LittleEndian.AppendUint64(buffer, w.fingerprint.scene)
	buffer = binary.LittleEndian.AppendUint32(buffer, uint32(len(w.fingerprint.files)))
	for _, file := range w.fingerprint.files {
		buffer = binary.LittleEndian.AppendUint64(buffer, file)
	}
	buffer = binary.LittleEndian.AppendUint32(buffer, crc32.ChecksumIEEE(buffer[header:]))
	if len(w.edits) > 0 {
		text, _ := json.Marshal(w.edits) // it holds only text and bytes
		buffer = binary.LittleEndian.AppendUint32(append(buffer, editsMagic...), uint32(len(text)))
		buffer = append(binary.LittleEndian.AppendUint32(buffer, crc32.ChecksumIEEE(text)), text...)
	}
	return w.state.Snapshot(buffer)
}

// Restore takes the world to a snapshot of any world that was loaded from the
// same files and settings, with the behaviours that it had then, and drops the queued commands.
// A snapshot that is refused changes nothing.
//
// It may be of an earlier release, or of earlier code of an extension. The fields, components
// and resources that have been added since are zero; one that has been removed or renamed is refused.
func (w *World) Restore(snapshot []byte) error {
	if errors.Is(w.failure, ErrClosed) {
		return ErrClosed
	}
	if err := w.host.idle(); err != nil {
		return err
	}
	body, err := w.cutHeader(snapshot)
	if err != nil {
		return err
	}
	if err := w.restore(body); err != nil {
		return err
	}
	w.state.Forgive()
	w.host.forget()
	w.state.Rearranged()
	w.dropQueued()
	w.state.Log, w.applied = w.state.Log[:0], w.applied[:0]
	w.failure, w.restored, w.view.fresh = nil, true, false
	return w.notify()
}

// restore takes the world to what follows a snapshot's header.
func (w *World) restore(body []byte) error {
	then, body, err := cutEdits(body)
	if err != nil {
		return err
	}
	if maps.EqualFunc(then, w.edits, bytes.Equal) {
		return w.state.Restore(body)
	}
	next, err := w.rebuild(then, nil)
	if err != nil {
		return err
	}
	if err := next.state.Restore(body); err != nil {
		next.Close()
		return err
	}
	w.become(next)
	return nil
}

// vet has each system hold its part of a snapshot to the scene.
func (b *builder) vet() {
	state.VetEach(b.world, "bodies", b.world.Bulk, func(_ *state.Group, bulk *state.Bulk) bool { return state.Below(bulk.Collider, len(b.models)) })
	for _, g := range b.groups {
		if g.machine != nil {
			g.machine.Vet()
		}
	}
	b.population.Vet()
	b.places.Vet()
	b.navigate.Vet()
	b.animate.Vet()
	b.roll.Vet()
	b.collide.Vet()
	b.activate.Vet()
	b.constrain.Vet()
}

// cutEdits takes the behaviours that had been reloaded, if any had, from the front of a snapshot's body.
func cutEdits(body []byte) (edits, []byte, error) {
	rest, edited := bytes.CutPrefix(body, []byte(editsMagic))
	if !edited {
		return nil, body, nil
	}
	if len(rest) < 8 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-8) {
		return nil, nil, errDamagedSnapshot
	}
	var then edits
	text := rest[8:][:binary.LittleEndian.Uint32(rest)]
	if crc32.ChecksumIEEE(text) != binary.LittleEndian.Uint32(rest[4:]) || json.Unmarshal(text, &then) != nil {
		return nil, nil, errDamagedSnapshot
	}
	return then, rest[8+len(text):], nil
}

func (w *World) cutHeader(snapshot []byte) (body []byte, err error) {
	rest, ok := bytes.CutPrefix(snapshot, []byte(snapshotMagic))
	if !ok {
		return nil, errors.New("this is not a snapshot")
	}
	if len(rest) < snapshotHeader {
		return nil, errDamagedSnapshot
	}
	end := snapshotHeader + 8*int64(binary.LittleEndian.Uint32(rest[snapshotHeader-4:]))
	if end+4 > int64(len(rest)) || crc32.ChecksumIEEE(rest[:end]) != binary.LittleEndian.Uint32(rest[end:]) {
		return nil, errDamagedSnapshot
	}
	switch format, simulation := binary.LittleEndian.Uint32(rest), binary.LittleEndian.Uint32(rest[4:]); {
	case format > snapshotFormat:
		return nil, fmt.Errorf("the snapshot is of format version %d, and this release of Jostle reads up to %d", format, snapshotFormat)
	case simulation > SimulationVersion:
		return nil, fmt.Errorf("the snapshot is of simulation version %d, and this release of Jostle has version %d", simulation, SimulationVersion)
	case binary.LittleEndian.Uint64(rest[8:]) != w.fingerprint.scene:
		return nil, errors.New("the snapshot is of another scene, or of other settings or extensions")
	case !w.fingerprint.agrees(rest[snapshotHeader:end]):
		return nil, errors.New("the snapshot is of this scene, but a file that the scene names has changed")
	}
	return rest[end+4:], nil
}
