package record

import (
	"slices"
	"sort"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

// newAssets returns a reader that keeps the last block that it used.
func (r *Recording) newAssets() *stash.Reader {
	var held numbered
	var items [][]byte
	return &stash.Reader{Adopt: adopt, Fetch: func(number int) (_ []byte, err error) {
		at := sort.Search(len(r.assets), func(i int) bool { return r.assets[i].next() > int64(number) })
		if number < 1 || at == len(r.assets) {
			return nil, wire.ErrMalformed
		}
		if r.assets[at] != held {
			held = numbered{}
			if items, err = itemsOf(&r.blocks, r.assets[at].block, (*wire.Reader).Bytes); err != nil {
				return nil, err
			}
			held = r.assets[at]
		}
		return items[int64(number)-held.first], nil
	}}
}

// adopt refuses an asset that those who draw it could not trust.
func adopt(asset any) error {
	ok := true
	switch a := asset.(type) {
	case *geom.Mesh:
		ok = finite(a.Vertices) && indexes(a.Faces, 3, len(a.Vertices)) && indexes(a.Lines, 2, len(a.Vertices))
	case interface{ Check() error }:
		return a.Check()
	case *worlds.Model:
		ok = a.Mesh != nil && a.Centre.Finite() && (a.Unscaled == 0 || a.Unscaled > 1e-12) && (a.Inner == nil || len(a.Inner) == len(a.Mesh.Faces))
	case *worlds.Surface:
		n := len(a.Centres)
		ok = a.Mesh != nil && (n == 0 || n == len(a.Mesh.Faces)) && len(a.Normals) == n && len(a.Sizes) == n && finite(a.Centres) && finite(a.Normals)
	}
	if !ok {
		return wire.ErrMalformed
	}
	return nil
}

func finite(points []geom.Vec3) bool {
	return !slices.ContainsFunc(points, func(p geom.Vec3) bool { return !p.Finite() })
}

// indexes reports whether each list has enough indexes, all below a count.
func indexes(lists [][]int32, least, count int) bool {
	return !slices.ContainsFunc(lists, func(list []int32) bool {
		return len(list) < least || slices.Min(list) < 0 || int(slices.Max(list)) >= count
	})
}

// catalogue turns assets into numbers for a writer, or back for a reader.
type catalogue struct {
	number func(asset any) int
	reader *stash.Reader
	fail   func(error)
}

// asset returns the channel of a field that points to one.
func asset[To any](name string, c catalogue, field func(*entity) **To) channel {
	return track.Pointer(name, field, func(to *To) int32 { return int32(c.number(to)) }, func(number int32) *To {
		to, err := stash.Asset[To](c.reader, int(number))
		c.fail(err)
		return to
	})
}
