# Each tests/fuzz/NAME.c is a libFuzzer target. `make check` replays the files in tests/fuzz/inputs/NAME,
# which also seed `make fuzz`. To keep a finding, copy it there from $(BUILD)/fuzz/findings.
FUZZ_TARGETS ?= $(sort $(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS ?= 120
FUZZ_CC ?= clang
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_PROGRAMS := $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/%)
FUZZ_MAIN ?= $(BUILD)/tests/fuzz/support/replay.o
TESTS += $(FUZZ_PROGRAMS)
CI_PACKAGES += libclang-rt-dev

.PHONY: fuzz run-fuzzers

test-programs: $(FUZZ_PROGRAMS)

$(BUILD)/tests/fuzz/commands.a: $(filter-out %/main.o,$(CLI))
	@rm -f $@
	@$(AR) qcs $@ $^

$(FUZZ_PROGRAMS): %: %.o $(BUILD)/tests/fuzz/support/fuzz.o $(filter %.o,$(FUZZ_MAIN)) $(BUILD)/tests/fuzz/commands.a $(BUILD)/internal.a
	$(LINK) -o $@ $^ $(filter-out %.o,$(FUZZ_MAIN)) $(LIBRARIES) $(SYSTEM_LIBRARIES)

fuzz: ## fuzz each reader for FUZZ_SECONDS (needs clang); FUZZ_TARGETS=specs picks some
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' FUZZ_MAIN=-fsanitize=fuzzer run-fuzzers

run-fuzzers: $(FUZZ_TARGETS:%=run-fuzzer-%)

run-fuzzer-%: $(BUILD)/tests/fuzz/%
	@mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -close_fd_mask=3 -artifact_prefix=$(BUILD)/findings/$*- \
		$(BUILD)/corpus/$* tests/fuzz/inputs/$* 2>$(BUILD)/$*.log || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
