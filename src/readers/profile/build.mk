LIBRARIES += -l:libyajl_s.a -l:libz.a
PACKAGES += libyajl-dev zlib1g-dev
