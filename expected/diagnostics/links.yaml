- id: gcc-two-offload-models
  pattern: 'mkoffload: fatal error: either .{0,3}-fopenacc.{0,3} or .{0,3}-fopenmp.{0,3} must be set'
  sample: "nvptx mkoffload: fatal error: either '-fopenacc' or '-fopenmp' must be set"
  source: compiler
  cause: >-
    GCC makes a device image for either OpenACC or OpenMP, but not for both. Despite the message's wording,
    the link most often has both.
  fix: >-
    Compile the files that have kernels with one of the two flags only, or put each model's kernels
    in a shared library of their own. The latter does not work for AMD GPUs.

- id: gcc-objects-of-another-version
  pattern: 'generated with LTO version [\d.]+ instead of the expected'
  sample: "lto1: fatal error: bytecode stream in file 'solver.o' generated with LTO version 13.1 instead of the expected 14.0"
  source: compiler
  cause: >-
    Another release of GCC compiled this file. Objects hold device code in GCC's internal form,
    even without -flto, and each release reads only its own.
  fix: >-
    Build every object and archive that has kernels with the GCC that links. An MPI wrapper may
    call another one; see 'mpicc -show'.

- id: ld-text-relocations
  pattern: 'read-only segment has dynamic relocations'
  sample: "/usr/bin/ld: read-only segment has dynamic relocations"
  source: linker
  cause: >-
    -z text forbids relocations in read-only sections. If the warning before names crtoffloadtable.o, they are
    in GCC 12's own table of kernels; otherwise the named object was compiled without -fPIC.
  fix: For GCC's table, use GCC 13 or later, or link with -no-pie or -Wl,-z,notext.

- id: ld-multiple-definition
  pattern: ': multiple definition of |: error: duplicate symbol: '
  sample: "/usr/bin/ld: main.o:(.bss+0x0): multiple definition of `gain'; solver.o:(.bss+0x0): first defined here"
  source: linker
  cause: Two inputs of the host's link, or of the device's, define the same symbol.
  fix: Define it in one file, and declare it extern in the others.
  variants:
    - pattern: '__OFFLOAD_TABLE__'
      sample: "/usr/bin/ld: /tmp/cceTHdca.crtoffloadtable.o:(.data.rel.ro+0x0): multiple definition of `__OFFLOAD_TABLE__'; joined.o:(.data.rel.ro+0x0): first defined here"
      cause: An earlier 'gcc -r' already made a device image and a table of kernels.
      fix: Make the partial link with 'ld -r', which leaves the device code for the final link.
    - pattern: '([^/\s]+-x86_64-\w+-linux-gnu-\w*)-[0-9a-f]{6}\.o:.*/\1-[0-9a-f]{6}\.o:'
      sample: "/usr/bin/ld: /tmp/solver.c-x86_64-pc-linux-gnu-generic-7f4c2a.o:(.data+0x0): multiple definition of `factor'; /tmp/solver.c-x86_64-pc-linux-gnu-generic-7587bb.o:(.data+0x0): first defined here"
      cause: clang's device link has one object twice, as it does when an archive is named twice.
      fix: Name the archive once, between -Wl,--start-group and -Wl,--end-group if there is a cycle.
    - context: [device-link, archive-named-twice]
      cause: The same static library is twice on the link line, and the offload linker extracts its device code twice.
      fix: Name the archive once, between -Wl,--start-group and -Wl,--end-group if there is a cycle.
    - context: [device-link, llvm]
      cause: Two inputs of the device link define the symbol. An archive that is named twice is extracted twice there.
      fix: Name each archive once, and define the symbol in one file only.
    - pattern: '_MOD_|\b_Q[MP]|\w_mp_\w'
      cause: A Fortran module or procedure is in two of the link's objects or libraries.
      fix: Compile its file once, and link that object once.

- id: clang-hidden-variable-update
  pattern: 'the host cannot update a declare target variable that is not externally visible'
  sample: "main.c:15:1: error: the host cannot update a declare target variable that is not externally visible"
  source: compiler
  cause: >-
    libomptarget finds a variable's device copy by its symbol. A variable that is static, or hidden as by
    -fvisibility=hidden, has no symbol in the device image.
  fix: Give the variable external linkage and __attribute__((visibility("default"))).

- id: clang-nohost-on-host
  pattern: 'function with .device_type\(nohost\). is not available on host'
  sample: "main.c:17:17: error: function with 'device_type(nohost)' is not available on host"
  source: compiler
  cause: >-
    Host code calls a routine that is compiled only for the device. A call in a kernel counts, because every
    kernel is also compiled for the host.
  fix: Take device_type(nohost) away, or reach the routine through 'declare variant'.

- id: clang-targets-without-openmp
  pattern: ".-fopenmp-targets. must be used in conjunction with a .-fopenmp. option"
  sample: "clang-19: error: '-fopenmp-targets' must be used in conjunction with a '-fopenmp' option compatible with offloading; e.g., '-fopenmp=libomp' or '-fopenmp=libiomp5'"
  source: compiler
  cause: The command names an offload target, but lacks -fopenmp or has -fopenmp=libgomp.
  fix: Keep -fopenmp together with -fopenmp-targets, in CFLAGS and LDFLAGS too.

- id: ld-partial-and-shared
  pattern: '-r and -shared may not be used together'
  sample: "/usr/bin/ld: -r and -shared may not be used together"
  source: linker
  cause: >-
    The link has both -r and -shared. With offload, clang 14 passes -r on to the link of the device image,
    which is a shared object.
  fix: Skip the partial link, and pass the objects themselves to the final link.

- id: ld-unreadable-object
  pattern: ': file not recognized: [Ff]ile format not recognized'
  sample: "/tmp/joined-c1ef52.o: file not recognized: file format not recognized"
  source: linker
  cause: >-
    The linker cannot read one of its inputs. It may be bitcode from -flto, or code for another machine. If
    clang 14 names a temporary file, it is the device code of several objects that 'ld -r' has joined.
  fix: See what the input is with 'file'. With clang 14, link objects that have kernels one by one.

- id: clang-device-link-flag-ignored
  pattern: 'argument unused during compilation: .-Xopenmp-target -Wl,'
  sample: "clang: warning: argument unused during compilation: '-Xopenmp-target -Wl,-z,defs' [-Wunused-command-line-argument]"
  source: compiler
  cause: This flag did not reach the link of the device image, although the build goes on.
  fix: With clang 14, pass the -Wl flag directly, without -Xopenmp-target. Later releases have -Xoffload-linker.

- id: nvlink-multiple-definition
  source: linker
  pattern: 'nvlink error\s*: Multiple definition of '
  sample: "nvlink error   : Multiple definition of 'gain' in 'b.o', first defined in 'a.o'"
  cause: Two inputs of the device link define the same symbol, or one object or archive is in it twice.
  fix: Define it in one file or make it inline, and name each object and archive once.

- id: nvlink-wrapper-file-type
  pattern: 'clang-nvlink-wrapper: error: Unsupported file type'
  sample: "clang-nvlink-wrapper: error: Unsupported file type"
  source: linker
  cause: An input of the device link is neither bitcode, an object nor an archive, as after a partial link with 'clang -r'.
  fix: Make partial links with 'ld -r', and give the final link the flags that compiled the objects.

- id: llvm-unified-lto
  pattern: 'unified LTO compilation must use compatible bitcode modules'
  sample: "clang-nvlink-wrapper: error: unified LTO compilation must use compatible bitcode modules (use -funified-lto)"
  source: linker
  cause: The link asks for unified LTO, as -foffload-lto=thin does for NVIDIA, and an input was not compiled for it.
  fix: For device code, use -foffload-lto=full. Otherwise compile every input with -funified-lto.
