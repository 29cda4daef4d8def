# The software devices. They are loaded into users' programs, so they link with libc alone.

device_flags = -I. -fPIC -fvisibility=hidden -fno-strict-aliasing -fno-fast-math -ffp-contract=off \
    -fno-math-errno -fno-trapping-math
# Before glibc 2.34, threads are a library of their own.
device_link_flags = -shared -pthread -static-libgcc -Wl,-soname,$(@F),-z,defs,-z,nodelete,-Bsymbolic
core_sources = $(wildcard device/base/*.c device/core/*.c device/checks/*/*.c)
device_sources = $(core_sources) $(wildcard device/nvidia/*/*.c)
amd_sources = $(core_sources) $(wildcard device/amd/*/*.c)

# The loops over lanes are built twice: for any x86-64, and for those with AVX2.
lane_sources = $(addprefix device/nvidia/instructions/,access.c bits.c collective.c compare.c convert.c floating.c integer.c) \
    $(addprefix device/amd/instructions/,access.c compare.c floating.c integer.c scalar.c)
avx2_flags = -mavx2 -mfma -DLANES_AVX2
objects_of = $(1:%.c=build/%.o) $(patsubst %.c,build/%.avx2.o,$(filter $(lane_sources),$1))
device_objects = $(call objects_of,$(device_sources))
amd_objects = $(call objects_of,$(amd_sources))

all: build/device/libcuda.so.1 build/device/amd/libhsa-runtime64.so.1

build/device/libcuda.so.1: $(device_objects)
build/device/amd/libhsa-runtime64.so.1: $(amd_objects)

# LLVM's runtime opens each by its name without the version.
build/device/libcuda.so.1 build/device/amd/libhsa-runtime64.so.1:
	$(CC) $(CFLAGS) $(LDFLAGS) $(device_link_flags) $^ -ldl -o $@
	ln -sf $(@F) $(basename $@)

# ACC_PROFLIB names it, so that libgomp loads it before a program's first construct.
all: build/device/offcheck-early.so build/device/amd/offcheck-early.so

build/device/amd/offcheck-early.so: driver = -DDRIVER='"libhsa-runtime64.so.1"'
build/device/offcheck-early.so build/device/amd/offcheck-early.so: device/early/early.c
	@mkdir -p $(@D)
	$(CC) $(own_flags) -I. -O2 -shared -fPIC -s $(driver) $< -ldl -o $@

build/device/%.o: device/%.c
	@mkdir -p $(@D)
	$(compile) $(device_flags) -g0 -O2 -ftree-vectorize -c $< -o $@

build/device/%.avx2.o: device/%.c
	@mkdir -p $(@D)
	$(compile) $(device_flags) -g0 -O3 $(avx2_flags) -c $< -o $@

-include $(device_objects:.o=.d) $(amd_objects:.o=.d)

# The tests run the lanes' loops as they are shipped, and the rest with sanitizers.
test_objects_of = $(patsubst %.c,build/device/sanitized/%.o,$(filter-out $(lane_sources),$1) tests/unit/main.c) \
    $(call objects_of,$(filter $(lane_sources),$1))
device_test_objects = $(call test_objects_of,$(device_sources) $(wildcard tests/device/*.c))
amd_test_objects = $(call test_objects_of,$(amd_sources) tests/device/said.c tests/device/reference.c $(wildcard tests/device/amd/*.c))

test-programs: build/device/tests build/device/amd/tests

build/device/tests: $(device_test_objects)
build/device/amd/tests: $(amd_test_objects)

build/device/tests build/device/amd/tests:
	$(CC) $(sanitize) $(LDFLAGS) $^ $(libraries) -lm -o $@

build/device/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(compile) $(device_flags) $(sanitize) -c $< -o $@

-include $(device_test_objects:.o=.d) $(amd_test_objects:.o=.d)

# libgomp's own tests, outside CI. COUNT=N takes a fair sample, and ONLY=PATTERN picks by name.
.PHONY: libgomp-tests
libgomp-tests: all
	@build/offcheck setup --yes $(or $(TOOLCHAIN),gcc-14-nvptx)
	@tests/device/libgomp.sh $(or $(COUNT),all) $(ONLY)
