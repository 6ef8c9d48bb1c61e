# libgpuocc. The soname changes only when a program built against an earlier header would break.
SONAME := libgpuocc.so.0
OBJCOPY ?= objcopy
LIBRARY_OBJECTS := $(BUILD)/src/lib/gpuocc.o $(CORE) $(BUILD)/generated/specs.o

all: $(BUILD)/libgpuocc.so $(BUILD)/libgpuocc.a

$(BUILD)/libgpuocc.so.$(VERSION): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $^ -lyaml

$(BUILD)/libgpuocc.so: $(BUILD)/libgpuocc.so.$(VERSION)
	ln -sf $(<F) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

# One object with its inner symbols made local, so that none can clash with a user's.
$(BUILD)/libgpuocc.a: $(LIBRARY_OBJECTS)
	$(LD) -r -o $(BUILD)/libgpuocc.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/libgpuocc.o
	rm -f $@
	$(AR) qcs $@ $(BUILD)/libgpuocc.o

$(BUILD)/tests/unit/library: $(BUILD)/libgpuocc.a
test-programs: all
