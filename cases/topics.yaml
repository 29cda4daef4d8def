# The sections of a site's guide, in order. A case goes under the longest glob that matches it.
# The guide opens with the first pitfall of each of the first six, so put what matters most first.

- title: Put kernels in a library
  cases:
    - linking/device-routine
    - linking/device-settings
    - linking/device-only-member
    - linking/only-archives
    - linking/archive-listed-twice
    - linking/host-only-global
    - linking/reopened-library
    - linking/variable-in-two-images
    - linking/hidden-variable
    - linking/as-needed
    - fortran/library-kernel
    - arch/library-for-other-gpu
- title: Link a program from several files
  cases: [linking/library, linking/without-model-flag, linking/*]
- title: Be sure that kernels run on the GPU
  cases: [fallback/hidden-device, fallback/*]
- title: Move data to and from the device
  cases: [mapping/pointer-member, mapping/*]
- title: Use Fortran modules and language features
  cases: [fortran/allocatable-component, fortran/*, flang/*, libraries/fortran-*, libraries/libgfortran]
- title: Write kernels in C++
  cases: [cxx/*]
- title: Profile, debug or measure coverage
  cases: [instrumentation/function-hooks, instrumentation/*, hardening/undefined-sanitizer]
- title: Run under MPI
  cases: [mpi/*, launchers/*]
- title: Call the maths and C libraries from a kernel
  cases: [libraries/*]
- title: Use function pointers, lambdas, constructors and plug-ins
  cases: [calls/*]
- title: Find the mistake behind a wrong number
  cases: [mistakes/*]
- title: Use unified shared memory
  cases: [unified/*, fallback/unmet-requirement]
- title: Print or stop in a kernel
  cases: [io/*]
- title: Put a directive on a loop
  cases: [loops/*]
- title: Use reductions and atomics
  cases: [reductions/*, atomics/*]
- title: Offload from tasks, threads or child processes
  cases: [async/*, threads/*]
- title: Choose among several devices
  cases: [devices/*]
- title: Build with CMake
  cases: [cmake/*]
- title: Optimise at link time
  cases: [lto/*, linking/link-time-opt, linking/no-lto]
- title: Build with a distribution's hardening flags
  cases: [hardening/*, linking/text-relocations]
- title: Choose the GPU's architecture
  cases: [arch/*]
- title: Run beside other software's OpenMP runtimes
  cases: [runtimes/*]
