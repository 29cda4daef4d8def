# clang's and flang's offload driver, the linker wrapper, and LLVM's back ends for GPUs.

- id: llvm-no-back-end
  source: compiler
  pattern:
    - 'No available targets are compatible with|unable to get target for .(?:nvptx|amdgcn|spir)'
    - 'unknown target triple .(?:nvptx|amdgcn|spir)'
  sample: "error: unable to create target: 'No available targets are compatible with triple \"nvptx64-nvidia-cuda\"'"
  cause: This LLVM was built without the back end for the device.
  fix: Build it with NVPTX or AMDGPU in LLVM_TARGETS_TO_BUILD, or use a clang whose -print-targets lists it.
  variants:
    - pattern: 'triple "(?!nvptx(?:64)?(?:-nvidia-cuda)?"|amdgcn(?:-amd-amdhsa)?"|spirv?\d)(?:nvp|amd)'
      cause: The offload triple is misspelt, or this LLVM was built without its back end.
      fix: Write nvptx64-nvidia-cuda or amdgcn-amd-amdhsa, and check that 'clang -print-targets' lists it.
    - context: nvidia-gpu
      cause: This clang was built without the NVPTX back end.
      fix: Build LLVM with NVPTX in LLVM_TARGETS_TO_BUILD, or use a clang whose -print-targets lists nvptx64.
    - context: amd-gpu
      cause: This clang was built without the AMDGPU back end.
      fix: Build LLVM with AMDGPU in LLVM_TARGETS_TO_BUILD, or use a clang whose -print-targets lists amdgcn.

- id: clang-bad-arch
  source: compiler
  pattern:
    - '[Uu]nsupported (?:CUDA|HIP|\w+) gpu architecture|must pass in an explicit \S+ gpu architecture'
    - 'error: unknown target CPU .(?:sm_|gfx)|Unsupported gpu architecture'
  sample: "clang: error: unsupported CUDA gpu architecture: sm_121"
  cause: The GPU's architecture is missing, misspelt, or one that this compiler does not have.
  fix: >-
    Name an architecture that the compiler knows, as in --offload-arch=sm_90 or gfx90a, or use a release that
    supports your GPU.
  variants:
    - pattern: 'nvcc fatal'
      cause: >-
        This CUDA release does not support the architecture. Either the architecture is newer than the
        release, or CUDA has dropped it.
      fix: Choose one that 'nvcc --list-gpu-arch' lists, or use another CUDA release.
    - pattern: 'unknown target CPU'
      cause: The GPU's -march reached the host's compilation.
      fix: Write --offload-arch=ARCH, or put -Xopenmp-target=TRIPLE directly before -march.

- id: clang-offload-options
  source: compiler
  pattern:
    - 'error: (?:OpenMP target architecture .{1,60} pointer size|target \S+ is not a supported OpenMP host|only one offload target|mixed CUDA and HIP|invalid Xarch argument|CUDA offload target is supported only|unsupported architecture \S+ for host)'
    - 'cannot deduce implicit triple value for -Xopenmp-target|invalid -Xopenmp-target argument'
    - 'provided host compiler IR file|option .--offload-arch.{0,20} cannot be specified'
  sample: "clang: error: cannot deduce implicit triple value for -Xopenmp-target, specify triple using -Xopenmp-target=<triple>"
  cause: The offload options do not fit each other, or the host's target.
  fix: >-
    Start with only -fopenmp --offload-arch=ARCH, for a 64-bit host. Follow each -Xarch or -Xopenmp-target
    with exactly one option, which must not take a separate argument.

- id: clang-device-files-missing
  source: compiler
  pattern:
    - 'error: bitcode library .{1,400} does not exist|NVPTX target requires CUDA|cannot find HIP runtime'
    - 'linker-wrapper: error: (?:Unable to find ''|Failed to open )'
    - '(?:wrapper|packager|bundler): error: .{0,400}No such file or directory|cannot open .{0,200}libompdevice'
    - 'unable to find library -l(?:ompdevice|omptarget\.devicertl|flang_rt)'
  sample: "clang-linker-wrapper: error: Unable to find 'nvlink' in path"
  cause: A tool or a device library that clang needs for offload is not installed, or is not where it looks.
  fix: Install it from the same release, and put it on PATH or name its folder, as with --cuda-path or --rocm-path. -v shows the search.

- id: clang-linker-wrapper-unsupported
  source: linker
  pattern: 'linker-wrapper: error: .{0,60}(?:(?:bundling|linking|wrapping) is not supported|Cannot embed bitcode|Failed to execute host backend|expected a positive integer)'
  sample: "clang-linker-wrapper: error: spirv64 linking is not supported"
  cause: clang's linker wrapper cannot link this kind of device code, or not with these options.
  fix: Link with the clang that compiled the objects, and with the same offload flags and no others.

- id: llvm-bitcode-of-another-release
  source: compiler
  pattern:
    - '\(Producer: ''LLVM|Opaque pointers are only supported in|Invalid bitcode signature'
    - 'rror: .{0,200}(?:Invalid record|Unknown attribute kind)'
    - 'linking module flags ''[^'']+'': IDs have conflicting'
  sample: "error: Unknown attribute kind (86) (Producer: 'LLVM17.0.0' Reader: 'LLVM 15.0.7')"
  cause: An object or a device library holds bitcode from a newer LLVM than the one that reads it, or for other settings.
  fix: >-
    Use the compiler, linker and device libraries of one release. Check ROCM_PATH, LIBRARY_PATH and the
    modules, and do a clean rebuild.

- id: llvm-device-back-end-error
  source: compiler
  pattern:
    - 'rror: .{0,300}(?:unsupported dynamic alloca|unsupported (?:indirect )?call to (?:variadic )?function|stack (?:frame )?size \(\d+\) exceeds limit|local memory \(\d+\) exceeds limit|unsupported initializer for address space|ran out of registers)'
    - 'Module has a nontrivial global [cd]tor|Circular dependency found in global variable set'
    - 'Module has aliases, which NVPTX|Support for dynamic alloca introduced in PTX'
    - 'initial value of .{1,200} is not allowed in addrspace'
  sample: "error: <unknown>:0:0: in function solve: unsupported dynamic alloca"
  cause: Device code uses something that LLVM's back end for this GPU cannot compile. The line names it.
  fix: Keep that out of kernels and of all that they call, raise the optimisation level, or use a newer LLVM.
  variants:
    - pattern: 'dynamic alloca'
      cause: Device code has an array on the stack whose size is known only at run time, such as a Fortran automatic array or temporary.
      fix: Give it a constant size, or allocate it outside the kernel. Newer LLVM releases support more of these.
    - pattern: 'exceeds limit'
      cause: A kernel's private or team-shared data is larger than the GPU allows.
      fix: Make those arrays smaller, or allocate them outside the kernel with a slice for each thread.
    - pattern: 'global [cd]tor|Circular'
      cause: A device global has a constructor, or an initialiser that refers to itself, which this LLVM cannot emit for NVIDIA GPUs.
      fix: Give it a plain constant initialiser and set it in a kernel, or use a newer LLVM.

- id: device-calls-host-function
  source: compiler
  pattern:
    - 'reference to __host__ (?:function|variable) |calling a __host__ function.{0,400} is not allowed'
    - 'is undefined in device code|cannot use .(?:throw|try). in |SYCL kernel cannot '
  sample: "k.cu:4:3: error: reference to __host__ function 'step' in __global__ function"
  cause: Device code uses a function, a variable or a feature that exists only for the host.
  fix: Mark its definition for the device, or keep it out of kernels.

- id: fortran-module-missing
  source: compiler
  pattern:
    - 'Cannot open module file |Can''t open module file |Cannot (?:read|parse) module file '
    - 'Unable to open MODULE file|Corrupt or Old Module file|Error in opening the compiled module file'
    - 'was not generated by any release of this compiler|is not a GNU Fortran module file'
    - 'created by a different version of GNU Fortran|cannot find module "'
  sample: "Fatal Error: Cannot open module file 'grid.mod' for reading at (1): No such file or directory"
  cause: A Fortran module's file is not on the include path, is not built yet, or is from another compiler or release.
  fix: Build the module first, with this compiler, and name its folder with -I. Libraries such as MPI need a build for this compiler.
  variants:
    - pattern: "open module file (?!.{1,3}(?:omp_lib|openacc))"
      context: earlier-fortran-error
      cause: The module was not made, most likely because its own source had the errors above.
      fix: Fix the first error, and build again.
    - pattern: '(?i)\b(?:omp_lib|openacc|cudafor|cublas|cufft|accel_lib)'
      cause: The compiler does not find its own module for OpenMP, OpenACC or CUDA. The flag is missing, the compiler lacks that model, or another's module comes first.
      fix: Compile with the model's flag, and take other compilers' folders out of -I. cudafor is NVHPC's alone; flang's omp_lib comes with its OpenMP runtime.

- id: header-missing
  source: compiler
  broad: true
  pattern:
    - 'fatal error: (?:''[^'']+'' file not found|\S+: No such file or directory)|cannot open source file "'
    - 'Can''t find include file|Unable to open include file|Cannot open included file|Can''t open included file'
  sample: "a.c:1:10: fatal error: hdf5.h: No such file or directory"
  name_after: '(?:error:|file) [''"]?'
  cause: A header or source file is not on the include path.
  fix: Install or load the package that has it, and name its folder with -I.
  variants:
    - pattern: '\b(?:omp|openacc|omp_lib|omp-tools)\.h'
      cause: The compiler's own header for OpenMP or OpenACC is not installed, or the compiler lacks that model.
      fix: Install its runtime's development package, such as libomp-dev for clang, or use a compiler that has the model.
    - pattern: '\bmpif?\.h'
      cause: MPI's header is not on the include path.
      fix: Compile with MPI's wrapper, such as mpicc, or add the flags that 'mpicc -show' prints.
    - pattern: '\bcu(?:da|blas|fft|rand|sparse|solver)\w*\.h|nvToolsExt|hip/|\bhsa'
      cause: A header of CUDA or ROCm is not on the include path, or this release of it has moved or dropped the header.
      fix: Load the toolkit, and name its include folder with -I, --cuda-path or --rocm-path.
    - pattern: "'(?:c[a-z]+|iostream|vector|string|new|limits|algorithm|type_traits|memory|complex)' file|bits/c\\+\\+config"
      cause: >-
        The compiler finds no C++ library. clang uses the library of the newest GCC that it finds, and that
        GCC may be installed without C++.
      fix: Install that GCC's libstdc++ development package (-v shows which), or choose another with --gcc-toolchain.

- id: option-unknown
  source: compiler
  broad: true
  pattern:
    - 'error: unrecognized command.line option|error: unknown argument|error: unsupported (?:option|argument)'
    - 'rror: Unknown command line argument|-Error-Unknown switch|-Error-Switch |nvcc fatal\s*: Unknown option'
    - 'command line error: |has an invalid argument|is not a valid command-line option'
    - 'ld(?:\.\w+)?: unrecognized option|: unknown keyword|nvcc fatal\s*: Value '''
  sample: "gfortran: error: unrecognized command-line option '-qwhat'"
  cause: The tool does not know this option. It is misspelt, is another compiler's, or is from another release.
  fix: Take it out, or use this compiler's own spelling. See which compiler a wrapper such as mpicc, or the build system, really runs.
  variants:
    - pattern: 'unknown keyword cc\d'
      cause: This release of NVHPC does not know that GPU, or not under the older option -ta.
      fix: Use -gpu=ccXY with a value that 'nvc -help -gpu' lists, or a newer NVHPC.
    - pattern: &offload-option '-(?:f?[iq]?openmp|-?f?offload|f?openacc|acc\b|mp\b|gpu=|ta=|Minfo|Mcuda|cuda\b|qoffload|qsmp|h ?(?:acc|omp)|Xopenmp)'
      context: gcc
      cause: &foreign This offload option is another compiler's, or is from another release of this one.
      fix: GCC takes -fopenmp or -fopenacc, with -foffload=nvptx-none or amdgcn-amdhsa. If you meant another compiler, set CC, CXX and FC, or the MPI wrapper's.
    - pattern: *offload-option
      context: nvhpc
      cause: *foreign
      fix: NVHPC takes -mp=gpu or -acc, with -gpu=ccXY; -cuda and -gpu replace the older -Mcuda and -ta. See 'nvc -help -gpu'.
    - pattern: *offload-option
      context: intel
      cause: *foreign
      fix: icx, icpx and ifx take -fiopenmp -fopenmp-targets=spir64. They have no OpenACC.
    - pattern: *offload-option
      context: llvm
      cause: *foreign
      fix: clang and flang take -fopenmp --offload-arch=ARCH; before clang 15, -fopenmp-targets=TRIPLE. Apple's clang cannot offload.

- id: cuda-host-compiler-too-new
  source: compiler
  pattern: 'unsupported GNU version|unsupported clang version|-- unsupported pgc\+\+'
  sample: "host_config.h:132:2: error: #error -- unsupported GNU version! gcc versions later than 12 are not supported!"
  cause: The host compiler is newer than this CUDA release supports.
  fix: Use a newer CUDA, or name an older compiler with nvcc's -ccbin.

- id: clang-device-feature-missing
  source: compiler
  pattern: "needs target feature .?(?:ptx\\d|sm_\\d|gfx|wavefrontsize|dot\\d|mai-)"
  sample: "a.cpp:9:3: error: '__nvvm_bar_warp_sync' needs target feature ptx60|ptx61"
  cause: A built-in function needs a later architecture or PTX version. Where clang finds no CUDA, it assumes a very old PTX.
  fix: Name a current CUDA with --cuda-path, and the GPU's own architecture with --offload-arch.

- id: flang-no-floating-type
  source: compiler
  pattern: '\(KIND=1[06]\) is not an enabled type for this target'
  sample: "a.f90:2:1: error: REAL(KIND=10) is not an enabled type for this target"
  cause: The file, or a module that it uses, has a real kind that the GPU lacks. Some releases of flang reject it even in host code.
  fix: Use a newer flang, or keep that kind and modules that have it, such as ieee_arithmetic, out of files with offload flags.

- id: cuda-code-as-host-code
  source: compiler
  pattern: 'rror: .{0,40}\b(?:threadIdx|blockIdx|blockDim|__syncthreads|__global__|__device__|__shared__)\b.{0,6}(?:is undefined|was not declared|does not name|undeclared|$)'
  sample: 'a.cpp(4): error: identifier "threadIdx" is undefined'
  cause: CUDA or HIP code is compiled as plain C++.
  fix: Compile that file with the GPU's compiler or mode, such as nvcc -x cu, nvc++ -cuda or hipcc, and include its runtime's header.

- id: flang-call-of-non-procedure
  source: compiler
  pattern: 'error: Cannot call function ''\w+'' like a subroutine'
  sample: "run.f90:6:10: error: Cannot call function 'step' like a subroutine"
  cause: The name is called as a subroutine, but something has given it a type.
  fix: Remove its type declaration, or use it in an expression.
  variants:
    - context: name-in-declare-target
      cause: >-
        When flang first meets a name in 'declare target', it assumes that it is a variable and not an
        external procedure. That is a bug in flang.
      fix: Declare the name EXTERNAL or give it an interface, before the directive.
      references: [https://github.com/llvm/llvm-project/issues/194805]
