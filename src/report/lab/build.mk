EMBEDDED += $(sort $(wildcard src/report/lab/recorded/*.json))
