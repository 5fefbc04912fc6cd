#   make fuzz  runs each fuzzer, as many at a time as there are processors, or one with
#              `make fuzz-NAME`; FUZZ_SECONDS=600
#
# Each corpus is kept in build/fuzz/corpus, and grows from run to run.
FUZZERS = $(patsubst fuzz/%.c,fuzz-%,$(wildcard fuzz/*.c))
FUZZ_SECONDS ?= 600

.PHONY: fuzz map-seeds $(FUZZERS)
check-all: fuzz

fuzz: FUZZ_CHOSEN = $(FUZZERS)
$(FUZZERS): FUZZ_CHOSEN = $@
fuzz $(FUZZERS):
	@tools/need build cli examples test
	@$(call build,fuzz,$(FUZZ_CHOSEN))
	echo $(FUZZ_CHOSEN) | xargs -n 1 -P $$(getconf _NPROCESSORS_ONLN) fuzz/run $(FUZZ_SECONDS)

# The readers start from the example maps and the files that their tests write.
fuzz fuzz-maps: map-seeds
map-seeds: all
	@mkdir -p build/fuzz/corpus/fuzz-maps
	cp examples/maps/* tests/maps/*.* build/fuzz/corpus/fuzz-maps
	cd tests/cli && SIGHTCAST_SEEDS=$(CURDIR)/build/fuzz/corpus/fuzz-maps python3 -B -m unittest
