PEERS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/jostle/peers
STATICCHECK = go run honnef.co/go/tools/cmd/staticcheck@v0.8.2

LIBRARY = $(if $(filter windows,$(SYSTEM)),jostle.dll,libjostle.$(if $(filter darwin,$(SYSTEM)),dylib,so))
SYSTEM = $(shell go env GOOS)

# .ci/run asks for position-independent code, which is only for the machine's own target.
PLAIN = -buildmode=default

.PHONY: build c wasm hosts dist test soak fuzz examples api lint page portable race blender bench generate golden reference pictures validation

build:
	go build -o jostle ./cmd/jostle

# The C library and its header. It needs a C compiler.
c:
	CGO_ENABLED=1 go build $(RELEASE) -buildmode=c-shared -o build/c/$(LIBRARY) ./cmd/libjostle
	rm -f build/c/*.h
	cp cmd/libjostle/jostle.h build/c

wasm:
	GOOS=js GOARCH=wasm go build $(PLAIN) $(RELEASE) -ldflags=-s -o build/wasm/jostle.wasm ./cmd/jostle-wasm
	cp -f cmd/jostle-wasm/jostle.mjs "$$(go env GOROOT)/lib/wasm/wasm_exec.js" build/wasm

# Go, C and WebAssembly must print the same hashes. It needs Node 20.
hosts: build c wasm
	GOOS=js GOARCH=wasm go vet $(PLAIN) ./cmd/jostle-wasm
	.ci/hosts

# Archives in build/dist. It needs zip. PLATFORMS=linux-amd64 makes fewer.
dist: RELEASE = -trimpath
dist: c wasm
	RELEASE=$(RELEASE) .ci/dist

test:
	go test ./...

# A million ticks of spawning and despawning with a flat heap, and thousands of random scenes, sound and spoiled.
soak:
	go test ./worlds -run 'Soak|MixedScenes|EditedScenes' -timeout 2h -soak 1000000 -mixes 1000 -edits 10000
	go test ./worlds -run Forged -forge 1
	go test ./cmd/jostle -run PastALimit -costly

# Each fuzz target in turn, for FUZZTIME. Go keeps what they find in testdata/fuzz, where it becomes a test.
FUZZTIME ?= 2m
fuzz:
	@grep -ro --include='*_test.go' '^func Fuzz[A-Za-z]*' . | sed 's|/[^/]*:func | |' | while read -r package target; do \
		echo "$$package $$target"; \
		go test "$$package" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x || exit; \
	done

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	go vet -tags blender ./worlds/export
	$(STATICCHECK) ./...
	go mod tidy -diff

# The examples are a module of their own, so that no game engine is the library's dependency.
examples:
	cd examples && export CGO_ENABLED=0 && go vet ./... && $(STATICCHECK) ./... && go mod tidy -diff && go test ./...

# The viewer's page, and the WebAssembly build's wrapper. It needs npm.
page:
	cd .ci/page && npm ci --no-audit --no-fund
	.ci/page/node_modules/.bin/eslint --config .ci/page/eslint.config.js --max-warnings 0 .
	.ci/page/node_modules/.bin/tsc --project .ci/page

# The golden hashes on other targets. It needs qemu-user-static and Node.
# Only the plain kernels could be fused on amd64, so one build tests both purego and v3.
# The arm64 build lists its assembly so that internal/rules, which reads that, finds it in the cache.
portable:
	mkdir -p build
	GOOS=linux GOARCH=arm64 CGO_ENABLED=0 go test $(PLAIN) -gcflags="$$(go list -m)/...=-S -dwarf=false" -c -o build/arm64.test ./worlds/golden \
		2>build/arm64.txt || { tail build/arm64.txt; exit 1; }
	rm build/arm64.txt
	cd worlds/golden && qemu-aarch64-static ../../build/arm64.test -test.run Golden -test.short
	GOAMD64=v3 go test $(PLAIN) -tags purego ./worlds/golden -run Golden -once
	env -i HOME="$(HOME)" PATH="$(PATH):$$(go env GOROOT)/lib/wasm" GOMODCACHE="$$(go env GOMODCACHE)" GOCACHE="$$(go env GOCACHE)" \
		GOFLAGS="$$(go env GOFLAGS)" GOGC="$$GOGC" GOOS=js GOARCH=wasm go test $(PLAIN) ./worlds/golden -run Golden -short

# It needs a C compiler.
race:
	go test -race ./internal/parallel ./worlds ./worlds/golden ./worlds/record -short -run 'Golden|ManyWorlds|ManyThreads|Pool'

# Imports a .glb into Blender, which it needs, with numpy.
blender:
	go test -tags blender ./worlds/export -run Blender -count 1 -v

# The tables of docs/performance.md, or those rows whose benchmark matches ROWS. Use an idle machine.
# The peers need g++, npm, micromamba and librecast-dev. The row of one that fails to build says so.
bench:
	-bench/peers/build "$(PEERS)"
	JOSTLE_PEERS="$(abspath $(PEERS))" go run ./bench/tables -rows '$(value ROWS)'

# The assembly kernels.
generate:
	go generate ./...

# After a change that is meant to change what is exported.
api:
	go test ./internal/rules -run API -update

# After a change to the keys of scenes or behaviours, or to the built-in scenes.
reference:
	go test ./worlds -run IsCurrent -reference

# After a change that is meant to change results.
golden:
	go test ./worlds/golden -run Golden -update

# The tables and the picture of docs/validation.md.
validation:
	go run ./bench/validation

# It needs pngquant, which makes them a third of the size.
pictures: build
	mkdir -p docs/images
	./jostle run plaza --duration 7.5s -o docs/images/plaza.png
	./jostle run zombies --duration 20s -o docs/images/zombies.png
	./jostle run hills --duration 7s -o docs/images/hills.png
	./jostle run station --duration 52s -o docs/images/station.png
	./jostle run station -o docs/images/station.measures.png
	./jostle run garden -o docs/images/garden.png
	./jostle run sand -o docs/images/sand.png
	./jostle run wall --duration 1.3s -o docs/images/wall.png
	./jostle run road --duration 2.5s -o docs/images/road.png
	./jostle run tree --duration 3s -o docs/images/tree.png
	./jostle run tear --duration 0.8s -o docs/images/tear.png
	./jostle run curtain --duration 3.5s -o docs/images/curtain.png
	./jostle run skirt --duration 3.9s -o docs/images/skirt.png
	./jostle run clay -o docs/images/clay.png
	./jostle run wrinkles -o docs/images/wrinkles.png
	./jostle run snakes -o docs/images/snakes.png
	./jostle run siege --duration 6.3s --every 3 -o docs/images/siege.gif
	pngquant --force --strip --speed 1 --nofs --ext .png 62 docs/images/plaza.png
	pngquant --force --strip --speed 1 --ext .png docs/images/*.png
