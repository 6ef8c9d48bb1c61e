.PHONY: bench
bench: $(BUILD)/tests/bench/speed $(BUILD)/gpuocc ## time calc, a library call and --batch
	@$^

$(BUILD)/tests/bench/speed: $(BUILD)/tests/bench/speed.o $(BUILD)/internal.a $(BUILD)/libgpuocc.so
	$(LINK) -o $@ $^ -Wl,-rpath,'$$ORIGIN/../..' $(LIBRARIES) $(SYSTEM_LIBRARIES)
