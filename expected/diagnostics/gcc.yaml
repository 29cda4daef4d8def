# Another rank's output can come between "libgomp: " and its message. So no pattern here asks for that prefix.

- id: gcc-variable-not-offloaded
  pattern: "variable .+ has been referenced in offloaded code but hasn't been marked"
  sample: "settings.F90:4:17: error: variable 'gain' has been referenced in offloaded code but hasn't been marked to be included in the offloaded code"
  source: compiler
  cause: Device code uses a global or module variable that has no copy on the device.
  fix: Name the variable in 'declare target' or 'acc declare'.
  variants:
    - pattern: '__gcov'
      sample: "<built-in>: error: variable '__gcov0.main._omp_fn.0' has been referenced in offloaded code but hasn't been marked to be included in the offloaded code"
      cause: --coverage or -fprofile-generate made the kernel update counters that exist only on the host.
      fix: Give functions that hold kernels the attribute no_profile_instrument_function.
    - pattern: '__vtab_'
      sample: "k.f90:19:10: error: variable '__vtab_zoo_Bird' has been referenced in offloaded code but hasn't been marked to be included in the offloaded code"
      cause: Polymorphic code refers to a type's descriptor, which exists only on the host.
      fix: Select the type on the host, and give device routines arguments of a plain TYPE.
    - pattern: '_ZGV'
      cause: The hidden guard variable of a static local exists only on the host.
      fix: Give the variable a constant initialiser.

- id: gcc-routine-needs-declare
  pattern: "requires a .{1,3}declare.{1,3} directive for use in a .{1,3}routine.{1,3} function"
  sample: "Error: 'gain' requires a 'declare' directive for use in a 'routine' function"
  source: compiler
  cause: An OpenACC routine uses a global or module variable that has no copy on the device.
  fix: Name the variable in 'acc declare create' or 'acc declare copyin'.

- id: gomp-function-not-mapped
  pattern: "target function wasn't mapped"
  sample: "libgomp: target function wasn't mapped"
  source: runtime
  cause: >-
    The host called an OpenACC kernel for which no device image is registered. The link of the program or
    shared library that holds the kernel did not produce one.
  fix: >-
    Link that file with GCC's driver and the offload flags, with ld.bfd or gold, and without
    -foffload=disable.

- id: gomp-tables-disagree
  pattern: 'Cannot map target functions or variables'
  sample: "libgomp: Cannot map target functions or variables (expected 1, have 3)"
  source: runtime
  stage: load
  cause: >-
    The host's table of kernels and variables does not have the same number of entries as the table in the
    device image.
  fix: Link without --gc-sections. If an archive has kernels, link its objects directly or use --whole-archive.
  variants:
    - pattern: 'have 4294967295'
      cause: The plugin could not load the device image; the line before this one says why.
      fix: Fix the error in the line before. Despite this message, the host's and the device's tables may well agree.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/148]

- id: gomp-library-too-old
  pattern: 'Library too old for offload'
  sample: "libgomp: Library too old for offload (version 1 < 3)"
  source: runtime
  stage: load
  cause: The libgomp that was loaded is older than the compiler, and cannot read its device image.
  fix: >-
    Put the compiler's own library folder first in LD_LIBRARY_PATH, or link with
    -Wl,--disable-new-dtags,-rpath,FOLDER.

- id: gcc-no-offload-compiler
  pattern: 'could not find accel/\S+/mkoffload|GCC is not configured to support .+ as .*offload'
  sample: "gcc-12: error: GCC is not configured to support 'nvptx64-nvidia-cuda' as '-foffload=' argument"
  source: compiler
  means: no-offload
  cause: GCC's compiler for this device is not installed.
  fix: Install gcc-N-offload-nvptx or gcc-N-offload-amdgcn, or run 'offcheck setup'.
  variants:
    - pattern: 'support \S{1,3}nvptx64'
      cause: The option uses LLVM's name for the target, which GCC does not accept.
      fix: Write -foffload=nvptx-none.

- id: gcc-unknown-arch
  pattern: '(accel-\S+|mkoffload): error: unrecognized .*-m(arch|arch-map|isa)='
  sample: "gcn mkoffload: error: unrecognized argument in option '-march=gfx942'"
  source: compiler
  means: unsupported-arch
  cause: This GCC does not know the GPU's architecture.
  fix: >-
    Use a newer GCC. For an NVIDIA GPU you can also build for an older architecture, as the driver compiles
    the PTX for the real one.
  variants:
    - pattern: '(amdgcn|gcn mkoffload).*=sm_|nvptx.*=gfx'
      sample: "x86_64-linux-gnu-accel-amdgcn-amdhsa-gcc-12: error: unrecognized command-line option '-misa=sm_80'"
      cause: The option names no target, so it also reached the compiler for the other vendor's GPUs.
      fix: Write -foffload-options=TARGET=OPTION, or choose one target with -foffload=TARGET.

- id: gcc-no-libraries-for-arch
  pattern:
    - 'error: incompatible mach: .*/accel/'
    - 'mkoffload: fatal error: GCC was built without library support for '
  sample: "ld: error: incompatible mach: /usr/lib/gcc/x86_64-linux-gnu/12/accel/amdgcn-amdhsa/libgomp.a(icv-device.o)"
  source: linker
  means: unsupported-arch
  cause: GCC knows the architecture, but was installed without device libraries for it.
  fix: Choose an architecture that the offload compiler's -print-multi-lib lists.
