# Configure scripts and build systems. A probe is meant to fail where a feature is absent, so its
# errors count only if the configuration stops on it.

- id: probe-begins
  means: healthy
  probe: begins
  pattern:
    - 'configure:\d+: (?:checking |\$\? = 0)'
    - '(?:Determining|Performing|Detecting|Checking) (?!if the \w+ compiler works f).{0,200} with the following output'
    - 'compiler identification source file '
    - 'Checking whether the \w+ compiler is .{0,80} (?:did not match|matched)'
    - 'kind: "(?:try_compile|try_run|message)-v\d|^Running compile:'
  sample: "configure:3321: checking for cuInit in -lcuda"

# Whether the compiler works at all is no probe: CMake stops if it does not.
- id: probe-ends
  means: healthy
  probe: ends
  pattern:
    - 'configure:\d+: result: |configure: exit \d|^Source file was:|^\s*exitCode: \d'
    - 'Determining if the \w+ compiler works failed|- "Check for working \w+ compiler|-- Configuring done'
    - '\] Building (?:C|CXX|Fortran|CUDA|HIP) object (?!CMakeFiles/cmTC_)|^Build targets in project'
  sample: "configure:3340: result: no"

- id: configure-stopped-on-probe
  probe: was-fatal
  pattern: 'configure:\d+: error: (?!in [`''])'
  sample: "configure:3377: error: C compiler cannot create executables"
  source: build
  means: symptom
  cause: The configure script stopped, and its last test printed no error that offcheck knows.
  fix: Read the commands and their output just above this line, and run the last one by hand.

- id: configure-stopped
  pattern: 'configure: error: (?!in [`''])'
  sample: "configure: error: cannot find a working CUDA installation"
  source: build
  means: error
  name_after: &missing '(?i:cannot (?:find|open|load)|could not (?:find|open|load)|unable to (?:find|open|load)|failed to (?:find|open|load)|missing)(?: (?:the |shared |dynamic )*(?:library|file|symbol))?:? [`''"]?|(?<![^\s`''"])(?=[\w./+-]+[''"]?:? (?:is |was )?(?:not found|missing|cannot open|No such file))'
  cause: The configure script stopped on a test. The tool's own error is not in this log.
  fix: Run 'offcheck explain config.log', in the folder where configure ran.
  variants:
    - pattern: &no-objects 'cannot compute suffix of object files'
      context: building-nvptx-gcc
      cause: >-
        GCC's new compiler for nvptx cannot assemble anything. Its assembler checks each file with the ptxas on
        PATH, and CUDA 11, 12 and 13 have each dropped architectures that GCC builds its libraries for.
      fix: Use current nvptx-tools, or take CUDA off PATH for the build. --with-arch and --with-multilib-list choose newer architectures.
      otherwise: >-
        nvptx-tools is not installed in GCC's prefix, so the host's assembler is run. The config.log in that
        folder shows which of the two causes applies.
    - pattern: *no-objects
      context: building-amdgcn-gcc
      cause: >-
        GCC's new compiler for amdgcn cannot assemble anything. LLVM's llvm-mc is not installed as its
        assembler, or is from a release that does not know the architecture.
      fix: Install llvm-mc and lld as amdgcn-amdhsa/bin/as and ld in GCC's prefix, from the LLVM release that GCC's install notes name.
    - pattern: *no-objects
      cause: >-
        The compiler cannot compile an empty file. If you are building GCC, this is the newly built compiler,
        which often cannot load GMP, MPFR or MPC.
      fix: Run 'offcheck explain config.log' in the folder that the line above names. Put those libraries in LD_LIBRARY_PATH.
    - pattern: 'CUDA driver package required|Cannot find CUDA driver|HSA run-time package required'
      cause: Older releases of GCC build libgomp's plugin against the vendor's header and library, and configure does not find them.
      fix: Name their folders with --with-cuda-driver-include and --with-cuda-driver-lib (the toolkit's stubs will do), or build GCC 13 or later.
    - pattern: 'Link tests are not allowed after GCC_NO_EXECUTABLES'
      cause: The new cross compiler cannot link a program, as it has no C library yet.
      fix: >-
        Link newlib's folder into GCC's source tree, configure with --with-newlib, and check that the target's
        linker is installed.
    - pattern: '(?i)unrecognized offload target|not a supported offload target|enable-as-accelerator-for'
      cause: This release of GCC does not have the offload target, or has it under another name.
      fix: Use nvptx-none, or amdgcn-amdhsa from GCC 10 on, in --enable-offload-targets and as each offload compiler's --target.
    - pattern: '(?i)\b(?:OpenMP|OpenACC|offload)'
      cause: configure's test program for OpenMP, OpenACC or offload does not build or run with this compiler and these flags.
      fix: >-
        Use a compiler that supports OpenMP or OpenACC as needed, and put its offload flags in both CFLAGS (or
        FCFLAGS) and LDFLAGS. 'offcheck explain config.log' shows the tool's own error.
    - pattern: '(?i)\b(?:lib)?(?:cuda|nvcc|cublas|cufft|cudart|rocm|hip(?:cc)?)\b'
      cause: configure does not find the GPU's toolkit, or a part of it, where it looks.
      fix: Load the toolkit and name its folder, as with --with-cuda or --with-rocm. In NVHPC, CUDA's libraries are split between cuda and math_libs; on a login node, libcuda is in lib64/stubs.
    - pattern: 'cannot (?:create executables|run .* programs)|compiler (?:does not work|cannot compile)'
      cause: The compiler, with the flags that configure was given, cannot build or start an empty program.
      fix: Run 'offcheck explain config.log' for the tool's own error. Try the same CC, CFLAGS and LDFLAGS by hand.

- id: meson-stopped
  probe: ends
  pattern: 'meson\.build:\d+:\d+: ERROR: '
  sample: 'meson.build:8:0: ERROR: Dependency "openmp" not found'
  source: build
  means: error
  name_after: *missing
  cause: Meson stopped at this line of the build file, for a reason that offcheck does not know.
  fix: Read the last check in meson-logs/meson-log.txt.

- id: cmake-error
  probe: ends
  heading: true
  pattern: 'CMake Error(?: at | in |: )'
  sample: "CMake Error at CMakeLists.txt:12 (find_package):"
  source: build
  means: error
  name_after: *missing
  cause: CMake stopped, for a reason that offcheck does not know.
  fix: Read the lines below this one, and the last check in CMakeFiles/CMakeConfigureLog.yaml or CMakeError.log.
  variants:
    - pattern: 'CUDA_ARCHITECTURES|HIP_ARCHITECTURES|detect a default (?:CUDA|HIP) architecture'
      cause: CMake has no architecture for the GPU. None was given, and it found no GPU or no working compiler to ask.
      fix: Set CMAKE_CUDA_ARCHITECTURES or CMAKE_HIP_ARCHITECTURES, name the compiler, and configure in an empty folder.
    - pattern: 'CUDA_\w+_LIBRARY|CUDA::\w+|find CUDA|CUDAToolkit|CUDA_TOOLKIT_ROOT_DIR'
      cause: CMake does not find the CUDA toolkit, or one of its libraries. NVHPC keeps those in two folders, and newer CUDA has dropped some.
      fix: Set CUDAToolkit_ROOT, add NVHPC's math_libs to CMAKE_PREFIX_PATH, use a current CMake, and configure in an empty folder.
    - pattern: 'Could NOT find|Could not find|By not providing|Failed to find nvcc|No CMAKE_\w+_COMPILER could'
      cause: CMake does not find a package or a compiler that the project requires.
      fix: Load or install it, name its folder in CMAKE_PREFIX_PATH or NAME_ROOT, and configure in an empty folder.

# The compiler's own error follows, further down than a general form would give way to.
- id: cmake-compiler-broken
  probe: ends
  pattern: 'CMake Error at \S*(?:CMakeTest\w+Compiler|CMakeDetermine\w+)'
  sample: "CMake Error at /usr/share/cmake/Modules/CMakeTestCCompiler.cmake:70 (message):"
  source: build
  means: symptom
  cause: CMake could not find the compiler, or build an empty program with it and the flags that it was given.
  fix: Read the lines below this one, and try the same command by hand.

- id: make-cannot-build
  pattern: '\*\*\* (?:No rule to make target|missing separator|No targets specified)|ninja: error: '
  sample: "make: *** No rule to make target 'solver.mod', needed by 'main.o'.  Stop."
  source: build
  name_after: '(?:make target|error:) [`'']'
  cause: The build file is faulty, or names a file that is not there and that no rule makes.
  fix: Check that the file exists and that the paths in the build's settings are right, and configure again.

- id: command-not-found
  pattern: '\S: [Cc]ommand not found|make(?:\[\d+\])?: [\w./+-]+: No such file or directory|/bin/sh: \d+: \S+: not found'
  sample: "make: nvfortran: No such file or directory"
  source: build
  means: error
  name_after: '(?:^|: )(?=\S+: (?:[Cc]ommand not|No such|not found))'
  cause: The shell or make does not find this program.
  fix: Load its module or install it, and check that PATH holds it in the job or container that runs the command.
  variants:
    - pattern: 'make(?:\[\d+\])?: (?:[ocg]|O\d|[ILD]\S*/\S*|f(?:openmp|openacc|PIC)): '
      cause: The variable that should name the compiler or linker is empty, so make took the first option for the command.
      fix: Set that variable. If configure wrote it, see in config.log which tool it did not find.

- id: module-not-loaded
  pattern: 'Lmod has detected the following error|ERROR: Unable to locate a modulefile'
  sample: 'Lmod has detected the following error: The following module(s) are unknown: "rocm/9"'
  source: build
  cause: An environment module did not load, so later commands get other tools or none.
  fix: Use 'module spider' or 'module avail' to see which versions there are, and what must be loaded first.

- id: build-tool-stopped
  means: cascade
  pattern:
    - '[1-9]\d* errors? generated| errors? detected in the compilation|[1-9]\d* severes,|: compilation aborted'
    - 'Fatal Error: Error count reached|error: Semantic errors in|error: Could not (?:parse|scan)\b'
    - 'configure(?::\d+)?: error: in [`'']|==> Error: ProcessError|error: command .{1,200} failed with exit'
    - 'subprocess-exited-with-error|Process completed with exit code [1-9]|all warnings being treated as errors'
    - 'LLVM ERROR: aborting|error: backend compiler failed build|Errors encountered inside the LTO pipeline'
    - '\] Error \d+\s*$'
  sample: "2 errors generated."
  source: build
