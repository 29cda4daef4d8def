- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=14 <22"
  axes: {libomp: "6", path: runpath}
  stage: run
  signal: SIGSEGV
  cause: &weak >-
    libomptarget imports libomp's functions as weak symbols. The older libomp lacks one, so the call goes to
    address 0, and 'ldd -r' reports nothing.
  fix: &fix Take the old libomp out of LD_LIBRARY_PATH, or link with -Wl,--disable-new-dtags,-rpath,FOLDER.
  blame: user-mistake
  why: &libomp-why The library path puts a libomp first that is older than the compiler.
  references: &old-libomp-see
    - https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst
    - https://github.com/llvm/llvm-project/blob/04acf4f872d11d475b1f4b094b14220098e16a8f/openmp/libomptarget/src/private.h

# Here the program itself misses a function, before libomptarget can.
- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "19"
  axes: {libomp: "6", path: runpath, kernel: nowait}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why
  references: *old-libomp-see

- case: runtimes/old-libomp
  family: llvm
  device: host
  version: ">=19 <22"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  stage: run
  signal: SIGSEGV
  cause: *weak
  fix: *fix
  blame: user-mistake
  why: *libomp-why
  references: *old-libomp-see

- case: runtimes/old-libomp
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  needs_device: true
  stage: run
  signal: SIGSEGV
  evidence: emulated
  cause: *weak
  fix: *fix
  blame: user-mistake
  why: *libomp-why
  references: *old-libomp-see

- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=22"
  axes: {libomp: "6", path: runpath}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why
  references: *old-libomp-see

- case: runtimes/old-libomp
  family: llvm
  device: host
  version: ">=22"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why
  references: *old-libomp-see

- case: runtimes/old-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13"
  axes: {libgomp: ["9", "12"], path: runpath}
  stage: load
  diagnostic: gomp-library-too-old
  blame: user-mistake
  why: &libgomp-why The library path puts a libgomp first that is older than the compiler.
  references: &old-libgomp-see
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c

- case: runtimes/old-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {libgomp: "9", path: runpath}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: This libgomp accepts GCC 12's image, but finds no device to run it on.
  fix: Put the compiler's own libgomp first, or link with -Wl,--disable-new-dtags,-rpath,FOLDER.
  searched: OpenMP offload old libgomp.so.1 loaded no device found host fallback libgomp-plugin-nvptx.so.1 missing
  blame: user-mistake
  why: *libgomp-why

- case: runtimes/two-libomps
  family: llvm
  axes: {second_uses: libomp-20}
  stage: load
  diagnostic: libomp-second-copy
  blame: user-mistake
  why: A process can have only one copy of libomp, as its message says.
  references:
    - https://github.com/llvm/llvm-project/blob/0267abce30fa66847a07180f8024fdadcbaf533b/openmp/runtime/src/i18n/en_US.txt

- case: runtimes/libgomp-and-libomp
  family: llvm
  axes: {order: libgomp-first}
  stage: run
  outcome: wrong-result
  cause: >-
    libomp runs the threads, but calls to omp_get_thread_num go to libgomp, which does not know about those
    threads.
  fix: Put -lomp before libgomp on the link line, or build every part against one runtime.
  blame: user-mistake
  why: The program is linked to two OpenMP runtimes.
  references:
    - https://github.com/easybuilders/easybuild-framework/issues/4535

- case: runtimes/libomp-without-plain-name
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=19 <23"
  axes: {names: versioned-only}
  stage: load
  diagnostic: libomp-second-copy
  fix: Put a link called libomp.so beside that libomp.so.5.
  blame: compiler-bug
  why: libomptarget opens by another name a library that it is already linked to.
  references:
    - https://github.com/llvm/llvm-project/pull/214556

# The shipped GCC 13 runs on libgomp 14.
- case: runtimes/cuda-stub
  family: gcc
  device: nvptx
  version: ">=13"
  axes: {libcuda: stub}
  stage: load
  diagnostic: gomp-cuda-init-failed
  blame: user-mistake
  why: &cuda-stub-why The stub is for links only, and must not be on a program's library path.
  references: &cuda-stub-see
    - https://github.com/NVIDIA/warp/issues/219

- case: runtimes/cuda-stub
  family: gcc
  device: nvptx
  version: "12"
  axes: {libcuda: stub}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: &cuda-stub-cause >-
    The CUDA toolkit's stub library was loaded in place of the driver. It cannot start, so the runtime
    concludes that the node has no GPU.
  fix: &cuda-stub-fix Take the toolkit's stubs folder out of LD_LIBRARY_PATH.
  blame: user-mistake
  why: *cuda-stub-why
  references: *cuda-stub-see

- case: runtimes/cuda-stub
  family: llvm
  device: nvptx
  axes: {libcuda: stub}
  stage: run
  outcome: host-fallback
  line: 'CUDA error code 34\b'
  evidence: emulated
  cause: *cuda-stub-cause
  fix: *cuda-stub-fix
  blame: user-mistake
  why: *cuda-stub-why
  references: *cuda-stub-see

- case: runtimes/broken-plugin
  family: gcc
  device: [nvptx, amdgcn]
  axes: {plugin: empty-file}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: When libgomp cannot load a device plugin, it behaves as if the plugin were not installed.
  fix: Use LD_DEBUG=libs to see which libgomp-plugin file is tried, and install or repair it.
  blame: user-mistake
  why: A damaged plugin is first on the library path.
  references: *old-libgomp-see

- case: runtimes/libomp-as-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openmp, libgomp: libomp}
  stage: load
  diagnostic: loader-undefined-symbol
  symbol: GOMP_offload_register_ver
  cause: &libomp-as-libgomp-cause >-
    This libgomp.so.1 is LLVM's libomp, which has none of GCC's offload functions.
  fix: &libomp-as-libgomp-fix >-
    Take LLVM's library folder out of LD_LIBRARY_PATH, or put GCC's before it.
  blame: user-mistake
  why: &libomp-as-libgomp-why The library path puts LLVM's runtime where GCC's is needed.
  references: &libomp-as-libgomp-see
    - https://github.com/llvm/llvm-project/pull/112973
    - https://github.com/llvm/llvm-project/blob/01366eff1b54f6b2c21e96bae0edbf8137358f4b/openmp/runtime/src/exports_so.txt

- case: runtimes/libomp-as-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openacc, libgomp: libomp}
  stage: load
  diagnostic: loader-version-not-found
  mentions: OACC_2.0
  line: 'version .G?OACC_2\.0'
  cause: *libomp-as-libgomp-cause
  fix: *libomp-as-libgomp-fix
  blame: user-mistake
  why: *libomp-as-libgomp-why
  references: *libomp-as-libgomp-see

- case: runtimes/old-libomptarget
  family: llvm
  device: host
  version: "14"
  axes: {libomptarget: "11"}
  stage: load
  diagnostic: loader-undefined-symbol
  symbol: __tgt_target_mapper
  cause: The libomptarget that was loaded is older than the compiler, and has the same soname.
  fix: Take the old LLVM out of LD_LIBRARY_PATH.
  blame: user-mistake
  why: The library path puts a libomptarget first that is older than the compiler.
  references:
    - https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst
    - https://github.com/llvm/llvm-project/issues/64624

- case: runtimes/static-tls
  family: gcc
  device: [nvptx, amdgcn]
  axes: {opened: after-others, runtime: with-plugin}
  stage: load
  diagnostic: loader-static-tls
  mentions: libgomp
  then: SIGABRT
  blame: compiler-bug
  why: libgomp uses a kind of thread storage that dlopen cannot always give.
  references:
    - https://github.com/gcc-mirror/gcc/blob/000bee388be0867b660516013a341f6cd6a0ae46/libgomp/configure.tgt

- case: runtimes/device-count-in-plugin
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {program_has: threads, opened: local}
  stage: run
  outcome: host-fallback
  cause: &device-count-in-plugin-cause >-
    libomp looks for libomptarget among the global symbols, and RTLD_LOCAL hides it.
  fix: &device-count-in-plugin-fix >-
    Open the plug-in with RTLD_GLOBAL, or link the program with the offload flags.
  blame: compiler-bug
  why: &device-count-in-plugin-why >-
    omp_get_num_devices says 0 although a kernel would reach a device.
  references: &device-count-in-plugin-see
    - https://github.com/llvm/llvm-project/blob/0202a3b608b5cb52b670d8f33aa1467dcb2fc158/openmp/runtime/src/kmp_ftn_entry.h

- case: runtimes/device-count-in-plugin
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {program_has: threads, opened: local}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *device-count-in-plugin-cause
  fix: *device-count-in-plugin-fix
  blame: compiler-bug
  why: *device-count-in-plugin-why
  references: *device-count-in-plugin-see
