package ecs

import "github.com/jostle/jostle/internal/store"

// workings has the methods that only the engine may call.
type workings struct{ *World }

func init() {
	store.Open = func(w any) any { return store.Workings[World, Table, Query, Entity, ID](workings{w.(*World)}) }
}
