# Static, because each shared library slows the start of every command. msgpack-c 6 renamed its archive.
MSGPACK := $(if $(wildcard $(shell $(CC) -print-file-name=libmsgpack-c.a)),msgpack-c,msgpackc)
LIBRARIES += $(patsubst %,-l:lib%.a,iberty elf $(MSGPACK) zstd lz4 z)
PACKAGES += libiberty-dev libelf-dev libmsgpack-dev libzstd-dev liblz4-dev zlib1g-dev
