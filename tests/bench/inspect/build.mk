# Static, like `make portable`, to be copied to a GPU node.
$(BUILD)/tests/bench/inspect/driver: $(BUILD)/tests/bench/inspect/driver.o $(BUILD)/internal.a
	$(LINK) -o $@ $^ -Wl,-Bstatic $(LIBRARIES) -Wl,-Bdynamic $(SYSTEM_LIBRARIES)
