export FERROLOADER_TOOLS ?= $(HOME)/.cache/ferroloader
ZIG = $(shell gradle/fetch --if-present zig)
JDK = $(shell gradle/fetch --if-present jdk)
# Once fetched, Zig links every build's library, and the tests run on that JDK too.
GRADLE = gradle/launch $(if $(ZIG),'-Pzigbuild=$(ZIG)/bin') \
  $(if $(JDK),'-Dorg.gradle.java.installations.paths=$(JDK)/lib/jvm')

.PHONY: run test jar install dist test-platforms bench format licenses clean zig

run:
	@$(GRADLE) --quiet :examples:hello:run

test:
	@rm -rf build/test-results
	@$(GRADLE) check --continue; gradle/tally $$? build/test-results

jar: zig
	$(GRADLE) :jar

install: zig
	$(GRADLE) publishToMavenLocal

dist:
	platforms/build
	$(GRADLE) dist

test-platforms: dist
	@rm -rf build/platforms/results
	@platforms/install-emulators
	@$(GRADLE) --quiet testKit
	@platforms/test; gradle/tally $$? build/platforms/results

bench:
	$(GRADLE) :bench:bench $(if $(BENCH_ARGS),'-PbenchArgs=$(BENCH_ARGS)')

format:
	$(GRADLE) format cargoFormat

licenses:
	gradle/licenses/write

clean:
	$(GRADLE) clean
	cargo clean

# Zig links against an older glibc than this machine's.
zig:
ifeq ($(shell uname),Linux)
	@gradle/fetch zig >/dev/null \
	  || echo "Could not fetch Zig with Python's venv and pip: the library will need this machine's glibc." >&2
endif
