export FERROLOADER_TOOLS ?= $(HOME)/.cache/ferroloader
ZIG := $(FERROLOADER_TOOLS)/zig-0.17.1
# Once `make jar` has fetched Zig, every target builds the same portable library.
GRADLE = gradle/launch $(if $(wildcard $(ZIG)/bin/cargo-zigbuild),'-Pzigbuild=$(ZIG)/bin')

.PHONY: run test jar install bench format licenses clean zig

run:
	@$(GRADLE) --quiet :examples:hello:run

test:
	@rm -rf build/test-results
	@$(GRADLE) check --continue; gradle/tally $$?

jar: zig
	$(GRADLE) :jar

install: zig
	$(GRADLE) publishToMavenLocal

bench:
	$(GRADLE) :bench:bench $(if $(BENCH_ARGS),'-PbenchArgs=$(BENCH_ARGS)')

format:
	$(GRADLE) format cargoFormat

licenses:
	gradle/licenses/print --no-default-features > gradle/licenses/THIRD-PARTY-LICENSES.txt

clean:
	$(GRADLE) clean
	cargo clean

# Zig links against an older glibc than this machine's.
zig:
ifeq ($(shell uname),Linux)
	@test -x '$(ZIG)/bin/cargo-zigbuild' \
	  || { python3 -m venv '$(ZIG)' && '$(ZIG)/bin/pip' install --quiet ziglang==0.17.1 cargo-zigbuild==0.24.1; } \
	  || echo "Could not fetch Zig with Python's venv and pip: the library will need this machine's glibc." >&2
endif
