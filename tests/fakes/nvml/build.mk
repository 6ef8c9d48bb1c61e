test-programs: $(BUILD)/fakes/nvml/libnvidia-ml.so.1

$(BUILD)/fakes/nvml/libnvidia-ml.so.1: $(call objects,tests/fakes/faults.c tests/fakes/nvml/nvml.c)
	@mkdir -p $(@D)
	$(LINK) -shared -o $@ $^
