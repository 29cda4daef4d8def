# GCC's offload tools and back ends: a broken or partial install, and what a device cannot do.

- id: gcc-offload-install-broken
  source: compiler
  pattern:
    - 'problem with building target image for |offload compiler \S+ not found'
    - 'installation error, can.{1,3}t find .{0,3}crtoffload'
    - 'lto-wrapper: fatal error: (?:could not find |environment variable .{1,3}COLLECT_GCC)'
    - 'mkoffload: .{0,40}(?:COLLECT_GCC\w*.{0,3} must be set|unrecognizable argument|unhandled architecture)'
    - 'cannot read spec file .{1,3}libgomp\.spec|libgomp\.spec: No such file|cannot find crtoffload\w+\.o'
    - 'accel-\S+: fatal error: cannot execute|cannot execute .{1,3}lto1'
    - 'option can be specified only for offload compiler'
  sample: "lto-wrapper: fatal error: problem with building target image for nvptx-none"
  cause: >-
    GCC could not find or run a part of the offload compiler. It is not installed where this GCC looks, or is
    from another version.
  fix: Install the offload compiler of the same version into the same prefix, or name its folder with -B. To build without it, pass -foffload=disable.
  variants:
    - pattern: 'libgomp\.spec'
      cause: GCC, or its offload compiler, was installed without its libgomp, or has been moved.
      fix: Install or build libgomp for the host and for the device's target, into the same prefix as GCC.
    - pattern: 'only for offload compiler'
      cause: The host's lto1 was run in place of the offload compiler's, which is missing or installed in the wrong place.
      fix: Install the offload compiler into GCC's prefix, so that accel/TARGET/lto1 exists, or pass -foffload=disable.
    - pattern: 'COLLECT_GCC|unrecognizable'
      cause: lto-wrapper or mkoffload was started by hand, or by a driver of another version.
      fix: Link through the GCC driver that it was installed with.

- id: gcc-host-assembler-for-device
  source: compiler
  pattern:
    - 'as: unrecognized option .{1,3}-(?:triple=amdgcn|mcpu=gfx|mattr=|filetype=obj|amdhsa)'
    - 'as: (?:invalid|unrecognized) option (?:-- ''m''|''-m''|''--no-verify'')'
    - 'Error: unknown pseudo-op: .\.(?:target|amdgcn_target|address_size|amdhsa_)'
  sample: "as: unrecognized option '-triple=amdgcn--amdhsa'"
  cause: GCC's offload compiler ran the host's GNU assembler, as it found none for the device.
  fix: Install nvptx-tools into GCC's prefix, so that nvptx-none/bin/as exists there.
  variants:
    - pattern: 'amdgcn|gfx|mattr|filetype|amdhsa'
      cause: GCC's amdgcn offload compiler ran the host's GNU assembler in place of LLVM's llvm-mc.
      fix: Install llvm-mc as amdgcn-amdhsa/bin/as in GCC's prefix, and lld as ld beside it.

- id: gcc-device-library-missing
  source: linker
  pattern: '^(?:nvptx-ld: )?error opening lib\w+\.a|error opening (?:crt0|lib\w+)\.[ao]$|cannot resolve lib\w+\.a'
  sample: "error opening libgomp.a"
  cause: The linker for nvptx does not find a library for the device. The offload compiler was built without it, or without newlib.
  fix: Build or install the offload compiler with newlib and the same languages, and keep host libraries out of -foffload-options.

- id: gcc-temporary-file
  source: compiler
  pattern:
    - '(?:mkoffload|lto-wrapper): fatal error: (?:.{0,3}(?:cannot|could not) (?:open|read|close|write|find|get)|deleting |.{1,3}(?:fopen|pex_init|atexit)|atexit|reading input|writing output|corrupted ltrans|malformed ptx|invalid format|Cannot find function decl)'
    - 'annot open omp_requires file|GCC_OFFLOAD_OMP_REQUIRES_FILE|invalid offload table in'
  sample: "mkoffload: fatal error: cannot open intermediate ptx file"
  broad: true
  cause: A step of GCC's device link could not read or write the file that another step makes, or that file is not what it expects.
  fix: >-
    Check that TMPDIR can be written and is not cleaned meanwhile, and that both compilers are from one
    version. -save-temps keeps the files.

- id: gcc-options-differ
  source: compiler
  pattern: 'not used consistently in all LTO input files|fatal error: option .{1,60} with (?:different|mismatching) values'
  sample: "lto-wrapper: fatal error: option -foffload-abi=lp64 not used consistently in all LTO input files"
  cause: The objects were compiled with different values of an option that must be the same for all device code.
  fix: Build every object and archive with the same value, or give it on the link line.

- id: gcc-device-limit
  source: compiler
  pattern:
    - 'gang-private data-share memory exhausted|shared-memory region overflow|PTX does not support weak'
    - 'TLS is not implemented for GCN'
    - 'cannot emit unaligned pointers in ptx|nested function trampolines not supported'
    - 'alias definitions not supported|too many arguments passed in sgpr'
    - 'not generating patch area|\.shared.{1,3} memory is not supported|unimplemented: Builtin not implemented'
    - 'lto1: error: Builtin not implemented|is not supported together with .{1,3}-fopenacc'
    - 'unimplemented: target cannot support |unimplemented: global constructors not supported'
    - 'indirect jumps are not available on this target'
  sample: "a.c:3:1: error: PTX does not support weak declarations (only weak definitions)"
  cause: Device code uses something that GCC cannot express for this GPU. The line names it.
  fix: Keep that out of kernels and of all that they call, or try a newer GCC.
  variants:
    - pattern: 'gang-private|shared-memory'
      cause: A kernel's gang-private or reduction data does not fit in the GPU's shared memory.
      fix: >-
        Make those arrays smaller, or make them private to workers or vector lanes. On AMD GPUs,
        -mgang-private-size raises the limit.
    - pattern: 'unaligned pointers'
      cause: A device variable's initialiser has a pointer inside a packed struct, which PTX cannot express.
      fix: Do not pack that struct, or set the pointer at run time.
    - pattern: 'trampolines'
      cause: Device code takes the address of a nested or contained procedure, which needs an executable stack.
      fix: Make it a module procedure or a plain function.
    - pattern: 'patch area|together with'
      cause: An option was handed on to the device's compiler, which cannot honour it.
      fix: Compile files that hold device code without it, or give its opposite in -foffload-options.

- id: gcn-assembler-disagrees
  source: compiler
  broad: true
  pattern:
    - 'mkoffload\.\d\.s:\d+:\d+: error: |is not a recognized processor for this target'
    - 'error: \.amdhsa_\w+ does not match target id'
    - 'ld: error: incompatible (?:xnack|sramecc|ABI version)'
  sample: "/tmp/ccA.mkoffload.2.s:12:2: error: instruction not supported on this GPU"
  cause: LLVM's assembler or linker, which GCC uses for AMD GPUs, does not accept this architecture or what GCC wrote for it.
  fix: Use the LLVM release that this GCC's install notes name, and an architecture that both know.
  variants:
    - context: llvm
      cause: This LLVM does not know the GPU, or the objects were built for different modes of it.
      fix: Use a release that knows the GPU, and give every file the same --offload-arch.

- id: gcc-device-attribute
  source: compiler
  pattern:
    - 'amdgpu_hsa_kernel.{1,3} attribute|barrier value must be within|complement argument must be constant'
    - 'offload dimension out of range|-fopenacc-dim.{1,3} operand is malformed|-march=.{1,3} must be specified'
  sample: "lto1: error: barrier value must be within [0,15]"
  cause: An attribute, a built-in function or an option for the device has an argument that is missing or not valid.
  fix: See its entry in GCC's manual, under the options, attributes or built-in functions for nvptx or AMD GCN.

- id: gcc-bytecode-unreadable
  source: compiler
  pattern: 'does not support ZSTD LTO compression|original not compressed with zstd|error: bytecode stream(?::| in file .{1,300} generated with GCC compiler older)'
  sample: "lto1: fatal error: compiler does not support ZSTD LTO compression"
  cause: >-
    The compiler that reads the object's bytecode, often the device's, is from another release or
    configuration than the one that wrote it.
  fix: Build the host's and the device's compiler from the same sources, both with or both without zstd, and compile every object again.

- id: gcc-host-type-for-device
  source: compiler
  pattern: 'NUM_POLY_INT_COEFFS|lto1: fatal error: (?:unsupported mode |.{0,80}unsupported \(mode .(?!.F|.C))'
  sample: "lto1: fatal error: degree of 'poly_int' exceeds 'NUM_POLY_INT_COEFFS'"
  cause: Device code holds a type that only the host has, such as a vector of the host's SIMD unit or a wide floating-point type.
  fix: >-
    Keep such types out of kernels, and compile those files without -march=native or for a processor with
    fewer extensions. An AArch64 host needs GCC 15.
