# Everything built goes to $(BUILD). `make help` lists the targets.

BUILD ?= build
CFLAGS ?= -O2 -g
CUDA_HOME ?= /usr/local/cuda
VERSION := $(shell sed -n 's/.*GPUOCC_VERSION "\(.*\)"/\1/p' include/gpuocc.h)

PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -Isrc -Iinclude -Wall -Wextra -Wshadow
COMPILE = $(CC) $(PROJECT_FLAGS) -fPIC -fvisibility=hidden -ffp-contract=off -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
LIBRARIES := -lyaml -ljansson -lcsv
SYSTEM_LIBRARIES := -lm -ldl -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE := $(call objects,$(wildcard src/model/*.c src/specs/*.c) $(addprefix src/base/,error.c file.c nearest.c text.c))
CLI := $(call objects,$(wildcard src/cli/*.c))
INTERNAL := $(sort $(CORE) $(call objects,$(wildcard $(addsuffix /*.c,$(addprefix src/,base readers device measure report))))) \
	$(BUILD)/generated/specs.o $(BUILD)/generated/files.o
SPECS := $(sort $(wildcard specs/*.yaml))
EMBEDDED := $(sort $(wildcard kernels/*.*))

.PHONY: all portable clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/gpuocc ## build the program

portable: $(BUILD)/gpuocc-portable ## one file for a bare GPU node: only libc is shared

$(BUILD)/gpuocc: $(CLI) $(INTERNAL)
	$(LINK) -o $@ $^ $(LIBRARIES) $(SYSTEM_LIBRARIES)

$(BUILD)/gpuocc-portable: $(CLI) $(INTERNAL)
	$(LINK) -s -o $@ $^ -Wl,-Bstatic $(LIBRARIES) -Wl,-Bdynamic $(SYSTEM_LIBRARIES)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(COMPILE) -c -o $@ $<

$(BUILD)/embed_specs: $(BUILD)/src/embed/embed_specs.o $(CORE)
	$(LINK) -o $@ $^ -lyaml

$(BUILD)/embed_files: $(BUILD)/src/embed/embed_files.o
	$(LINK) -o $@ $^

# The folder is a prerequisite so that removing a file also counts as a change.
$(BUILD)/generated/specs.c: $(BUILD)/embed_specs $(SPECS) specs/.
	@mkdir -p $(@D)
	$< $(SPECS) > $@

$(BUILD)/generated/files.c: $(BUILD)/embed_files $(EMBEDDED) kernels/.
	@mkdir -p $(@D)
	$< $(EMBEDDED) > $@

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 12

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
