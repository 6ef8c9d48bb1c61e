# Static, because each shared library slows the start of every command.
LIBRARIES += -l:libiberty.a
PACKAGES += libiberty-dev
