//go:build !amd64 || purego

package near

import "github.com/jostle/jostle/internal/near/internal/model"

const wide = false

func measure([]model.Four, *model.Search) { panic("near: this target has no kernel") }
