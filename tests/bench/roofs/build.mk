.PHONY: roof-counters

roof-counters: $(BUILD)/roof_counters ## hold each roof's claim against Nsight Compute's counters (needs a GPU and ncu)
	@tests/bench/roofs/counters.sh $<

$(BUILD)/roof_counters: $(BUILD)/tests/bench/roofs/counters.o $(BUILD)/internal.a
	$(LINK) -o $@ $^ -Wl,-Bstatic $(LIBRARIES) -Wl,-Bdynamic $(SYSTEM_LIBRARIES)
