# Variables reach recipes through the environment, never through make's own expansion, so a value stays text.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
export SCENARIO TAG ENGINE CLUSTER KUBERNETES SHARD OUT RUNS REPEAT PARTS TIMEOUT FUZZTIME DOWNLOAD SHUFFLE PROVIDER SEED BUDGET SITE BASELINE CHARTS

# The flags with which hookdiff builds Helm, so that both share compiled packages. For that go.mod also keeps to Helm's versions.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath -gcflags=all=-dwarf=false
HOOKDIFF := bin/hookdiff
OFFLINE := fixtures/node-image/offline
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS = -s -w -X github.com/hookdiff/hookdiff/harness/internal/workflow/trial.stamped=$(VERSION)
DOWNLOAD_FLAG := $${DOWNLOAD:+--download="$$DOWNLOAD"}
RUN_FLAGS := $(DOWNLOAD_FLAG) $${SHUFFLE:+--shuffle "$$SHUFFLE"} $${TAG:+--tag "$$TAG"} $${KUBERNETES:+--kubernetes "$$KUBERNETES"} $${SHARD:+--shard "$$SHARD"} $${OUT:+--out "$$OUT"}

.PHONY: help build e2e e2e-offline node-image test test-short test-race test-offline linters lint catalogue record docs bench soak soak-tests repeats alone fuzz dist try-install \
	messages explore-proofs nightly-shard nightly-newest nightly-explore coverage nightly-compare nightly-track-record nightly-referee nightly-report nightly-site nightly-issue

help: ## List the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 23

build: ## Write bin/hookdiff
	go build -ldflags '$(LDFLAGS)' -o $(HOOKDIFF) ./harness/cmd/hookdiff

# With no package argument, go test streams the output and never answers from its cache.
e2e: ## Run the founding cases and print the matrix. Takes SCENARIO=a,b|all ENGINE= CLUSTER= KUBERNETES= DOWNLOAD=1 OUT=
	@scripts/first-use
	cd e2e && go test -count=1 -timeout=0 -vet=off

node-image: build ## Assemble a kind node image with no registry (root, Debian, mmdebstrap). Takes PROVIDER=docker|podman
	$(HOOKDIFF) fetch --node $(DOWNLOAD_FLAG) $${KUBERNETES:+--kubernetes "$$KUBERNETES"} | xargs -d '\n' fixtures/node-image/build

e2e-offline: node-image ## make e2e on kind with that image, inside a network namespace with only loopback. Takes PROVIDER=
	$(HOOKDIFF) fetch $(DOWNLOAD_FLAG) $${ENGINE:+--engine "$$ENGINE"}
	cd e2e && go test -vet=off -run '^$$' -list . >/dev/null
	$(OFFLINE) $(MAKE) e2e CLUSTER=kind

test: ## Run the tests, those with a real embedded cluster too
	go test -timeout=60m -p=2 ./harness/...

test-short: ## Run the tests that need no cluster
	go test -short ./harness/...

# The race detector needs cgo.
test-race: export CGO_ENABLED := 1
test-race: ## Run the tests that need no cluster, and on the embedded one the founding cases, explore and a repository, under the race detector
	go test -short -race ./harness/...
	go test -race -count=1 -run 'ExploreKeeps|RepositoryIsChecked' ./harness/internal/cli
	cd e2e && CLUSTER=embedded go test -race -count=1 -timeout=0 -vet=off

test-offline: node-image ## Run the tests that need that image, or must not be reachable from a network
	$(HOOKDIFF) fetch --engine helm@3,argocd@1.6.2
	$(OFFLINE) go test -tags offline -count=1 -timeout=30m -run Offline -v ./harness/internal/cli

linters: ## Build golangci-lint and actionlint into bin/, where make lint finds them. It also needs shellcheck
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
	GOBIN=$(CURDIR)/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

lint: export PATH := $(CURDIR)/bin:$(PATH)
lint: ## Run golangci-lint, go vet, actionlint and shellcheck
	golangci-lint run ./...
	go vet -tags offline,soak ./...
	actionlint
	shellcheck .ci/run scripts/* fixtures/node-image/{build,debian,offline,unpack,with-docker} fixtures/node-image/files/usr/local/bin/*

catalogue: build ## Run the whole catalogue under the four lines of Helm and Argo CD. Takes TAG= ENGINE= CLUSTER= SHARD= SHUFFLE= DOWNLOAD=1 OUT=
	$(HOOKDIFF) run --engine "$${ENGINE:-all}" --cluster "$${CLUSTER:-auto}" $(RUN_FLAGS)

record: build ## Record expected.yaml on kind, for SCENARIO=a,b|all, under every pinned line
	IFS=, read -ra names <<<"$${SCENARIO:-all}"; [ "$${names[*]}" != all ] || names=(); \
	$(HOOKDIFF) run $${names[@]+"$${names[@]}"} --update --engine "$${ENGINE:-all,flux@1}" --cluster kind $(RUN_FLAGS)

docs: ## Generate the matrix, the claims, the track record and the schemas
	go test ./harness/internal/docs -count=1 -update

messages: ## Take the engines' messages for the docs from the run of catalogue scenarios in OUT=
	go test ./harness/internal/docs -count=1 -update -messages "$$(realpath "$$OUT")"

bench: build ## Time hookdiff against the baseline script, against --jobs 1, at ten times the size, and check against BASELINE=PATH. Takes PARTS= CHARTS= ENGINE= TIMEOUT=15s TAG= CLUSTER= OUT=
	scripts/bench

soak-tests: ## Run the tests that are too slow for make test: the storm, hangs watched to the end, every rule's chart, the docs' paths, kustomize-controller as referee
	HOOKDIFF_SOAK=1 go test -count=1 -timeout=0 -p=1 ./harness/internal/{live/record,workflow/evidence,workflow/run}
	go test -tags soak -count=1 -timeout=0 -run Soak ./harness/internal/{cli,input/gitops}

repeats: build ## Run the catalogue REPEAT=30 times in shuffled orders. Takes TAG= ENGINE= CLUSTER= OUT=
	scripts/soak

soak: soak-tests repeats alone explore-proofs ## Run all the long tests of reliability, test-offline, and kind on podman
	$(MAKE) test-offline
	scripts/on-podman

alone: build ## Run every scenario by itself on a new cluster. Takes TAG= ENGINE= CLUSTER= OUT=
	scripts/alone

explore-proofs: build ## Show in half an hour that explore finds what is known, and nothing where there is nothing. Takes PARTS= SEED= OUT=
	scripts/explore-proofs

coverage: build ## List the lifecycle functions of an engine that no scenario reaches. Takes ENGINE=helm@4|helm@3|argocd@3|flux@1 TAG= OUT=
	scripts/coverage

fuzz: ## Run each fuzz target for FUZZTIME=30s
	grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' harness | while IFS=': ' read -r file _ target; do \
		go test "./$${file%/*}" -run '^$$' -fuzz "^$$target$$" -fuzztime "$${FUZZTIME:-30s}" || exit 1; \
	done

dist: ## Write release archives for Linux and macOS into dist/. PLATFORMS= picks some
	LDFLAGS='$(LDFLAGS)' scripts/dist

try-install: build ## Run the binaries of go install and of this platform's archive outside the checkout, not as root
	$(MAKE) dist PLATFORMS="$$(go env GOOS)/$$(go env GOARCH)"
	scripts/try-install

nightly-shard: build ## One job of the nightly matrix. Takes ENGINE= KUBERNETES= SHARD= SHUFFLE= OUT=
	$(HOOKDIFF) run --engine "$${ENGINE:-all}" --cluster "$${CLUSTER:-kind}" $(RUN_FLAGS)

nightly-newest: build ## The catalogue under upstream's newest official binaries
	$(HOOKDIFF) run --engine helm@newest,argocd@newest --download --cluster "$${CLUSTER:-kind}" $(RUN_FLAGS)

# A new seed nearly always finds some variant, so only a run that broke fails this job.
nightly-explore: build ## Explore under all five lines. Takes SEED= SHARD= BUDGET=30m DOWNLOAD=1 OUT=
	scripts/nightly-explore "$${OUT:-hookdiff-out/explore}" --engine "$${ENGINE:-all,flux@1}" $(DOWNLOAD_FLAG) || [ $$? = 1 ]

nightly-compare: build ## Compare a pinned release with upstream's newest, and fail on a difference. Takes ENGINE=helm@4|argocd@3|flux@1 SEED= BUDGET=20m OUT=
	scripts/nightly-compare

nightly-track-record: build ## Show each upstream fix as different before and after
	scripts/track-record

nightly-referee: build ## Run the catalogue on the embedded cluster, and fail if it differs from the runs on kind in runs/*. Takes OUT=
	$(HOOKDIFF) report runs/*/results.json --out "$$OUT/kind" >/dev/null || [ $$? = 1 ]
	$(HOOKDIFF) run --engine all,flux@1 --cluster embedded --out "$$OUT/embedded" || [ $$? = 1 ]
	scripts/same-matrix "$$OUT/kind" "$$OUT/embedded"

nightly-report: build ## Merge the runs in runs/* into OUT=. RUNS= is how many there must be
	scripts/nightly-report

nightly-site: ## Make a static site in SITE=site of the merged run in OUT=
	mkdir -p "$${SITE:-site}"
	cp "$$OUT/report.html" "$${SITE:-site}/index.html"
	cp "$$OUT/results.json" "$$OUT/summary.md" "$${SITE:-site}"

nightly-issue: ## Open or update the one issue about drift, from OUT=/summary.md (needs gh)
	scripts/nightly-issue
