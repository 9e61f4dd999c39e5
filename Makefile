# Each target installs the pinned tools into .tools first, if they are not there.
TOOLS := scripts/with-tools

# ENGINE=jsii runs a target on cdktf's own Go module, for those whose module proxy serves it.
export ENGINE ?= go

.PHONY: demo test lint generate golden bench all-providers

## demo: deploy the examples to throwaway API servers on loopback, show the result, and clean up
demo:
	$(TOOLS) go run ./internal/cmd/demo

## test: run every test; where CI is set, a skipped one is a failure
test:
	$(TOOLS) scripts/test

## lint: lint and type-check every module, with the tests of both engines, and the JavaScript
lint:
	$(TOOLS) go vet ./... ./e2e/...
	$(TOOLS) go vet -tags jsii ./... ./e2e/...
	$(TOOLS) tsc -p jsii
	$(TOOLS) tsc -p e2e/engine/js
	$(TOOLS) golangci-lint run ./... ./e2e/...
	$(TOOLS) golangci-lint run --build-tags jsii ./... ./e2e/...
	cd engine/constructs && GOWORK=off ../../$(TOOLS) sh -c 'go vet ./... && golangci-lint run ./...'
	cd engine/cdktf && GOWORK=off ../../$(TOOLS) sh -c 'go vet ./... && golangci-lint run ./...'

## generate: rewrite all generated files
generate:
	$(TOOLS) go generate ./...

## golden: rewrite the reference outputs in internal/testing/compat/testdata; it needs ENGINE=jsii
golden:
	@test $(ENGINE) = jsii || { echo "The reference runs only on cdktf's own Go module: make golden ENGINE=jsii" >&2; exit 2; }
	$(TOOLS) go -C e2e test -tags jsii -count=1 ./compat -run TestGoldenFiles -update

## bench: measure against cdktf in JavaScript or, with ENGINE=jsii, the bindings from `cdktf get`; BENCH=Roles picks some
bench:
	$(TOOLS) go -C e2e test -tags $(ENGINE) ./bench -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 0

## all-providers: generate and compile every resource and data source of the three providers; it needs several GB of disk
all-providers:
	$(TOOLS) go -C e2e test -v -count=1 -timeout 0 ./generating -run TestWholeProviders -all
