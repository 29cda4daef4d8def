- id: gomp-cuda-init-failed
  pattern: 'cuInit error: '
  sample: "libgomp: cuInit error: unknown cuda error"
  source: runtime
  stage: load
  cause: libgomp found a libcuda.so.1, but that could not start the driver.
  fix: See whether nvidia-smi works on this node, and with LD_DEBUG=libs which libcuda.so.1 is loaded.
  variants:
    - pattern: 'unknown cuda error|stub library'
      cause: The libcuda.so.1 that was loaded is most likely the CUDA toolkit's link stub.
      fix: Take the toolkit's stubs folder out of LD_LIBRARY_PATH and of the program's run path.

- id: gomp-hsa-init-failed
  pattern: 'GCN fatal error: Run-time could not be initialized'
  sample: "libgomp: GCN fatal error: Run-time could not be initialized"
  source: runtime
  stage: load
  cause: >-
    AMD's HSA runtime is installed, but finds no GPU that this user may open. libgomp starts that runtime even
    in a program with no AMD code. libgomp 12 continues after this error, and libgomp 14 exits.
  fix: >-
    With an AMD GPU, check the permissions on /dev/kfd. Without one, set HSA_RUNTIME_LIB to a file that does
    not exist.

- id: gomp-plugin-version-mismatch
  pattern: 'while loading libgomp-plugin-\S+ (?:plugin version mismatch|\S+: undefined symbol: GOMP_)'
  sample: "libgomp: while loading libgomp-plugin-nvptx.so.1: plugin version mismatch"
  source: runtime
  stage: load
  # libgomp tries the plugins of all vendors, and may find the system's for one that is not in use.
  means: warning
  cause: >-
    libgomp and that device plugin are from different releases of GCC. If it is the plugin for your
    GPU, kernels run on the host.
  fix: Link libgomp as a shared library, and load it and its plugins from the same folder.

- id: gomp-duplicate-address
  pattern:
    - '(?:^|(?<=: ))Duplicate node$'
    - 'libgomp: Duplicate node'
  sample: "libgomp: Duplicate node"
  source: runtime
  stage: load
  cause: >-
    Two kernels or device variables have the same host address. Either the linker has folded identical code,
    or a program and its shared library both define the variable. From GCC 13 on, this also happens when two
    device images both use 'teams' or a routine such as omp_is_initial_device; the program then hangs.
  fix: >-
    Link without --icf=all, and link each 'declare target' variable into only one program or shared library.
    From GCC 13 on, also link all kernels that use 'teams' or OpenMP's routines into one file.

- id: gomp-gcn-kernel-lost
  pattern:
    - "not found name: '\\S+\\.kd'"
    - 'libgomp: (?:kernel initialization failed|OpenACC host fallback unimplemented)'
  sample: "not found name: 'solver_double._omp_fn.0.kd'"
  source: runtime
  cause: >-
    GCC's plugin for AMD GPUs keeps one device image at a time. The program and a shared library, or two libraries,
    each have kernels, and those of the image that was loaded first are gone.
  fix: Link all the kernels into one file, by making the libraries static.
  references: [https://github.com/gcc-mirror/gcc/blob/a6b26e5ea09779bf276dff52a6692f3bb655d230/libgomp/plugin/plugin-gcn.c]

- id: gomp-gcn-idle-thread-aborts
  pattern: 'team master not responding; slave thread aborting'
  sample: "team master not responding; slave thread abortingGCN Kernel Aborted"
  source: runtime
  aborts: true
  cause: >-
    On an AMD GPU, libgomp aborts a thread that has been woken 100 times with no work. Each parallel region that
    leaves the thread out wakes it twice. A crash of the team's first thread has the same effect.
  fix: Let each parallel region use all threads, or move the loop around the regions out of the kernel.
  references: [https://github.com/gcc-mirror/gcc/blob/5c14e5f9c7262336bf11dfede6277dd727b83010/libgomp/config/gcn/team.c]

- id: gomp-invalid-program-counter
  pattern:
    - 'libgomp: cu\w+ error: invalid program counter'
    - '^cu[A-Z]\w+ error: invalid program counter$'
  sample: "libgomp: cuCtxSynchronize error: invalid program counter"
  source: runtime
  cause: >-
    A kernel called an address that is not a device function. That happens when it calls through a host
    function's pointer or vtable.
  fix: Build polymorphic objects and take functions' addresses on the device, inside a 'declare target' function.

- id: omptarget-kernel-not-in-image
  pattern: 'Failure to init kernel: .*(?:ailed to load global |cuModuleGetFunction|get_symbol_by_name)'
  sample: "\"PluginInterface\" error: Failure to init kernel: Failed to load global '__omp_offloading_fe00_ade00c_solver_double_l7'"
  source: runtime
  stage: load
  cause: The host's link has the object with this kernel, but the link of device code missed it.
  fix: >-
    Name the object or archive itself on the link line, not through a linker script, and compile
    it for the same device.

- id: omptarget-image-needs-file
  pattern: 'Failure to load binary image .*: cannot open shared object file'
  sample: '"PluginInterface" error: Failure to load binary image 0x5564099dc190 on device 0: Failed to load target image: /tmp/part-x86_64-pc-linux-gnu--78130b.o: cannot open shared object file: No such file or directory'
  source: runtime
  stage: load
  cause: >-
    The device image for LLVM's host plugin depends on a file that is not there. If that file is a temporary
    object, 'clang -r' had already linked an image, and the final link treated it as a library.
  fix: Make partial links with 'ld -r'. For a real library, add its folder to LD_LIBRARY_PATH.

- id: loader-static-tls
  pattern: '^(?!.*error while loading shared libraries).*cannot allocate memory in static TLS block'
  sample: "/opt/gcc/lib/libgomp.so.1: cannot allocate memory in static TLS block"
  source: loader
  stage: load
  cause: >-
    The library, often libgomp, needs static thread-local storage, of which a process reserves only a little
    when it starts. Libraries that were opened earlier have used that up.
  fix: Put the named library in LD_PRELOAD, link the program to it, or open it before the others.
  references: [https://github.com/NVIDIA/DALI/pull/5519]

- id: archer-without-tsan
  pattern: 'Unable to find TSan function '
  sample: Unable to find TSan function AnnotateHappensAfter.
  source: program
  cause: >-
    Archer, libomp's tool for finding races, believes that ThreadSanitizer is in the program. In
    LLVM 19, tcmalloc is enough to mislead it. The program's results are not affected.
  fix: Set OMP_TOOL=disabled, or use the libarcher of LLVM 22.

- id: tsan-data-race
  pattern: 'ThreadSanitizer: data race .* in \S*(?:omp_outlined|_omp_fn)'
  sample: "SUMMARY: ThreadSanitizer: data race ./main.c:10:12 in main.omp_outlined_debug__"
  source: program
  cause: >-
    ThreadSanitizer reports a race in an OpenMP region. It may be false: without Archer, which
    libomp looks for on the library path, it does not see OpenMP's barriers and locks.
  fix: >-
    Build with clang, set OMP_TOOL_LIBRARIES to the full path of libarcher.so, and run again. A
    race that is still reported is likely to be real.

- id: ldd-old-libomp
  pattern: '^undefined symbol: __kmpc_.*libomptarget'
  sample: "undefined symbol: __kmpc_get_target_offload, version VERSION\t(/opt/llvm/lib/libomptarget.so.22.1)"
  source: loader
  cause: "'ldd -r' finds a libomp that is older than this libomptarget."
  fix: Take the old libomp out of LD_LIBRARY_PATH, or link with -Wl,--disable-new-dtags,-rpath,FOLDER.

- id: gdb-call-to-null
  pattern: '^#0 +0x0000000000000000 in \?\? \(\)'
  sample: "#0  0x0000000000000000 in ?? ()"
  source: program
  cause: >-
    A null function pointer was called. If the next frame is in libomptarget, that is a function
    which it imports weakly from libomp: the libomp that was loaded is too old, or there is none.
  fix: >-
    For libomptarget, use ldd to see whether the program loads the compiler's own libomp. Otherwise, look at
    the pointer in frame 1.
