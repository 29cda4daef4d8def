# LLVM's own offload tests on a software device, outside CI. ONLY=PATTERN picks by name, and
# TOOLCHAIN=clang-21-amdgcn picks the AMD device.
.PHONY: llvm-tests
llvm-tests: all
	@setup/prerequisites.sh lit
	@build/offcheck exec --setup --yes --toolchain $(or $(TOOLCHAIN),clang-21-nvptx) --emulate -- tests/llvm/offload.sh $(ONLY)
