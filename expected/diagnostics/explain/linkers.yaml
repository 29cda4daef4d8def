# The host's linkers, nvlink and ptxas.

- id: ld-library-not-found
  source: linker
  pattern: 'cannot find -l[\w:]|unable to find library -l|library not found (?:for -l|: )|ld: library ''\S+'' not found'
  sample: "/usr/bin/ld: cannot find -lfoo: No such file or directory"
  name_after: '(?:find|library|for) '
  cause: The linker does not find this library in any folder that it searches.
  fix: Install its development package or load its module, and name its folder with -L or LIBRARY_PATH.
  variants:
    - pattern: '-l(?:cu[a-z]|nv[A-Za-z]|gomp|omp|acc|amdhip|hsa|[cm]\b|dl\b|pthread)'
      context: static-link
      cause: The link has -static, and this library has no static form here. Offload runtimes open the GPU's driver at run time, so they need a dynamic link.
      fix: Link without -static.
    - pattern: '-lnvToolsExt'
      cause: The linker does not find NVTX's library, which CUDA 12.9 and later no longer have.
      fix: Include nvtx3/nvToolsExt.h and drop the -l, or use -cudalib=nvtx with NVHPC. With an older CUDA, add -L with its lib64.
    - pattern: '-l(?:cuda|nvidia-ml)\b'
      cause: The link asks for a library of NVIDIA's driver, which a node with no GPU does not have.
      fix: Add -L with the CUDA toolkit's lib64/stubs folder, for the link only and never in the run path.
    - pattern: '-l(?:cu[a-z]|nv[A-Za-z])'
      cause: The linker does not find this library of CUDA. Its folder is not named, or this release has dropped it.
      fix: Add -L with the toolkit's lib64, or in NVHPC its math_libs folder; there -cuda and -cudalib do it.
    - pattern: '-l(?:amdhip|hip|roc|hsa)'
      cause: The linker does not find this library of ROCm.
      fix: Install it, and add -L with ROCm's lib folder.
    - pattern: '-l(?:gomp|iomp5|omp\w*|acc\w+|nvomp)\b'
      cause: The link names an OpenMP or OpenACC runtime that this compiler does not have, or that is not installed.
      fix: Let the compiler's own flag, such as -fopenmp, add its runtime, and take the -l out. Install that runtime's development package.
    - pattern: '-l(?:stdc\+\+|gfortran|gcc\w*|quadmath|atomic|Fortran\w+|flang\w*)(?!\w)'
      cause: The linker does not find a compiler's own runtime. That part is not installed, or another compiler does the link.
      fix: Install it for the compiler that links (-v shows which), or link with the driver of that language.

- id: ld-file-not-found
  source: linker
  broad: true
  pattern:
    - '(?:ld|ld\.\w+|lld): (?:error: )?cannot (?:find|open) (?!entry symbol|output)\S+(?:: No such file|$)'
    - ': error: no such file or directory: '
    - '(?:gcc|g\+\+|gfortran)[\w.-]*: error: \S+: (?:No such file|linker input file not found)'
  sample: "/usr/bin/ld: cannot find solver.o: No such file or directory"
  means: symptom
  name_after: '(?:find|open|directory:|error:) ''?'
  cause: A file on the command line is not there. An earlier step did not make it, or a flag's value was taken for a file.
  fix: Look for an earlier error, and check the path and the quoting of the flags.
  variants:
    - pattern: '\bS?crt(?:1|i|begin\w?)\.o'
      cause: The compiler does not find the start files of the C library or of GCC. clang takes the latter from an installed GCC.
      fix: Install the C library's development package, and name a GCC with --gcc-toolchain. For a device link, check that the target is the GPU's.
    - pattern: '(?:find|open|directory:|error:) ''?(?:–|—|−)'
      cause: An option begins with a dash from a document or a web page in place of a hyphen, so it was taken for a file.
      fix: Type the option's hyphen again.

- id: ld-needs-pic
  source: linker
  pattern: 'recompile with -fPI[CE]'
  sample: "/usr/bin/ld: a.o: relocation R_X86_64_32 against `.rodata' can not be used when making a shared object; recompile with -fPIC"
  cause: An object that is not position-independent goes into a shared library or a position-independent program.
  fix: Compile the named object or archive with -fPIC. If it is one that the offload link makes, give -fPIC to the link too.

- id: ld-too-large
  source: linker
  pattern: 'relocation truncated to fit|relocation R_\w+ out of range|failed to convert GOTPCREL relocation'
  sample: "a.o:(.text+0x9): relocation truncated to fit: R_X86_64_PC32 against `.bss'"
  cause: The program's static data and device images are together larger than 2 GiB.
  fix: Allocate large arrays at run time, or build with -mcmodel=medium. Build for fewer GPU architectures, or without -g.

- id: ld-library-left-out
  source: linker
  means: symptom
  pattern: 'DSO missing from command line'
  sample: "/usr/bin/ld: /lib/libgomp.so.1: error adding symbols: DSO missing from command line"
  cause: The named library defines a symbol that the objects use, but it is not on the link line itself.
  fix: Add it after the objects. For an OpenMP runtime, link with the compiler's OpenMP flag.

- id: ld-symbol-of-indirect-library
  source: linker
  pattern: 'undefined reference to symbol '
  sample: "/usr/bin/ld: a.o: undefined reference to symbol 'omp_get_wtime@@OMP_2.0'"
  name_after: 'to symbol [`''"]?'
  cause: The symbol is defined in a library that is only an indirect dependency, and is not on the link line itself.
  fix: Add the library that the next line names after the objects. For an OpenMP routine, link with the compiler's OpenMP flag.

- id: ld-wrong-format
  source: linker
  pattern:
    - 'error adding symbols: (?:[Ff]ile in wrong format|[Aa]rchive has no index|[Ff]ile format not)'
    - 'Relocations in generic ELF|is incompatible with (?:elf|aarch)|: unknown file type'
    - 'unknown type \[0x13\] section|file not recognized: [Ff]ile truncated'
  sample: "/usr/bin/ld: k.o: error adding symbols: file in wrong format"
  cause: An input is damaged, is for another machine or for the GPU alone, or is newer than this linker.
  fix: See what it is with 'file', build it again, and link with the driver that compiled it.

- id: nvlink-input-missing
  source: linker
  pattern: 'nvlink fatal\s*: Could not open input file'
  sample: "nvlink fatal   : Could not open input file 'libm.a'"
  cause: nvlink cannot read an input. It is missing, or is an empty archive, as glibc's libpthread.a, librt.a and libdl.a are from 2.34 on.
  fix: Check the path. Take empty archives off the link line, or use a newer CUDA.
  variants:
    - pattern: 'libomptarget-nvptx'
      cause: Older releases of clang link every NVIDIA kernel with this library, which is built only where LLVM's build finds CUDA and libelf.
      fix: Build LLVM's OpenMP runtime again with CUDA and libelf present, and put its folder in LIBRARY_PATH.
    - pattern: '\.cubin'
      context: save-temps
      cause: >-
        With -save-temps, clang's driver wrote the device object under one name and passed another name to
        nvlink. That is a bug in clang, seen with -foffload-lto.
      fix: Build without -save-temps, or use a newer clang.
      references: [https://github.com/llvm/llvm-project/issues/60767]
    - pattern: '\.cubin'
      context: clang-15-or-later
      cause: An earlier step of the device link did not leave the file that nvlink is given.
      fix: Link again with -v, and look for an error of ptxas. Check that TMPDIR is not cleaned meanwhile.
    - pattern: '\.cubin'
      cause: With clang 14 and older, an object that was compiled without the offload flags has no device part, yet nvlink is asked for it.
      fix: Compile every object with -fopenmp and the same -fopenmp-targets, or use clang 15 or later.
      otherwise: Those releases keep an object's device part in a file beside it, which is lost when the object is moved or put into an archive. Link the objects where they were built.

- id: nvlink-inputs-disagree
  source: linker
  pattern: 'nvlink (?:fatal|error)\s*: .{0,400}(?:newer than toolkit|ABI version|does not match target|SM Arch \S+ not found|size does not match target|[Pp]rototype doesn.t match|Size doesn.t match|Input file .{1,300} (?:arch|must be recompiled))'
  sample: "nvlink fatal   : Input file 'k.o' newer than toolkit (124 vs 118)"
  cause: The objects were built for different architectures or CUDA releases than this link.
  fix: Build all objects and libraries, and link, with one CUDA and the same architecture. In NVHPC, -gpu=cudaX.Y chooses the CUDA.
  variants:
    - pattern: "doesn.t match"
      cause: Two files declare a device routine or variable with different arguments or sizes.
      fix: Give both the same declaration, through one header or module, and do a clean rebuild.

- id: cuda-kernel-too-large
  source: compiler
  pattern:
    - 'uses too much (?:shared|local|parameter|constant|global constant) |Formal parameter space overflowed'
    - 'with max regcount of \d+ calls function|Register allocation failed with register count'
  sample: "ptxas error   : Entry function 'k' uses too much shared data (0xd000 bytes, 0xc000 max)"
  cause: A kernel has more team-shared, constant or argument data than the GPU allows.
  fix: Make gang- or team-private arrays and by-value arguments smaller, or keep them in mapped memory.
  variants:
    - pattern: 'regcount|Register'
      cause: A kernel's limit on registers is lower than what it, or a routine that it calls, needs.
      fix: Give all files the same maxregcount, or lower the kernel's number of threads.

- id: ptxas-version-mismatch
  source: compiler
  pattern:
    - 'Unsupported \.version |does not support \.target |requires (?:PTX ISA )?\.(?:version|target) '
    - 'SM version specified by \.target is higher|PTX with \.target .{1,20} cannot be compiled'
    - 'Unsupported \.target |PTX version [\d.]+ does not support target'
  sample: "ptxas a.s, line 5; fatal   : Unsupported .version 8.5; current version is '8.2'"
  cause: The PTX needs a later architecture or PTX version than the one that it is built for.
  fix: Name the GPU's own architecture, the same when compiling and linking, and use a CUDA that knows it.
  variants:
    - pattern: 'Unsupported \.version'
      cause: The compiler wrote newer PTX than this ptxas or driver reads, as when two CUDA releases are mixed.
      fix: >-
        Put the ptxas of the CUDA that the compiler uses first on PATH. If the message comes from the driver,
        update the driver or build with an older CUDA.

- id: ptxas-unresolved-function
  source: compiler
  pattern: 'ptxas fatal\s*: Unresolved extern '
  sample: "ptxas fatal   : Unresolved extern function 'halve'"
  cause: Device code calls a function of another file, but is compiled with no device link.
  fix: Build with relocatable device code (-rdc=true, -gpu=rdc or -fgpu-rdc), or define the function in the same file.

- id: ld-indirect-library-not-found
  source: linker
  means: warning
  pattern: 'warning: \S+, needed by \S+, not found \(try using -rpath'
  sample: "/usr/bin/ld: warning: libhsa-runtime64.so.1, needed by libomptarget.so, not found (try using -rpath or -rpath-link)"
  cause: >-
    A library in the link needs another library, which the linker does not find. The undefined references that
    follow are symbols of the missing one.
  fix: Name its folder with -Wl,-rpath-link or in LD_LIBRARY_PATH, or load its module.
