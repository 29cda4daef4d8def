# Whose a symbol, library, header, program or folder is, and how to get it into a build or a run.
# Each rule with `name_after` looks its name up here, once none of its own variants fits. A pattern
# begins where the name does, or after any slash in it. The first that fits is taken.

- id: owner-gcc-offload-table
  means: owner
  pattern: '__offload_(?:func|var|ind_func)'
  cause: >-
    The link lacks -fopenmp or -fopenacc. Only those add the objects that begin and end GCC's
    offload tables; -lgomp does not.
  fix: Link with the same -fopenmp or -fopenacc that compiled the objects.

- id: owner-llvm-offload-entries
  means: owner
  pattern: '__(?:start|stop)_(?:omp|llvm)_offload|\.omp_offloading\.'
  cause: The objects refer to offload tables that this link does not make. It lacks the offload flags, or is another release's.
  fix: Link with the compiler that built the objects, and the same offload flags.

- id: owner-xeon-phi
  means: owner
  pattern: '(?:lib|-l)(?:i?offload_(?:target|host)|coi_(?:host|device)|myo-|scif\b)|i_ofld|\w+_lin_mic/|x86_64-k1om|__offload_(?:target|offload|register)'
  cause: This belongs to offload for Xeon Phi, which Intel's classic compilers turn on by themselves. Its libraries and tools are not installed.
  fix: Compile and link with -qno-offload, or turn the project's Xeon Phi option off. For a real Xeon Phi, install MPSS and the compiler's part for it.

- id: owner-newer-openmp
  means: owner
  pattern: 'omp_(?:get_mapped_ptr|target_(?:is_accessible|memcpy\w*_async|memset\w*)|\w*interop\w*|get_device_from_uid|get_uid_from_device|(?:aligned_)?[cr]e?alloc|aligned_alloc|display_env|(?:set|get)_(?:num_teams|max_teams|teams_thread_limit)(?<!get_num_teams)|in_explicit_task)_?\b'
  cause: This routine is from OpenMP 5.1 or later, and the runtime that was found is too old to have it.
  fix: Use a newer release of the compiler or of ROCm, and link with its OpenMP flags.

- id: owner-cuda-launch
  means: owner
  pattern: '__cuda(?:P(?:ush|op)CallConfiguration|RegisterFatBinaryEnd|GetKernel|LaunchKernel|InitModule)'
  cause: An object from a newer nvcc is linked against an older CUDA runtime, such as one that the compiler bundles, or against none.
  fix: Use the same CUDA version for both, by upgrading the compiler or selecting that toolkit, and link its libcudart.

- id: owner-device-link
  means: owner
  pattern: '__cudaRegisterLinkedBinary|__fatbinwrap_|__hip_(?:fatbin|gpubin)'
  cause: Objects with relocatable device code were linked without the device link.
  fix: Link with the GPU's compiler and its flag for that (nvcc -dlink, NVHPC's -cuda, or -fgpu-rdc --hip-link).
  otherwise: nvcc's device link was given an object of NVHPC's. Leave the device link to NVHPC, or compile that object with -gpu=nordc.

- id: owner-cuda-fortran
  means: owner
  pattern: '(?:lib|-l)cuda(?:for|device)|_*cudafor_|pgf90_(?:dev|pinned|man)_|__pgi_cuda_|__pgiLaunchKernel|(?:cublas|cufft|cusparse|cusolverdn|curand)(?:_v2|_device)?_\b'
  cause: This belongs to NVHPC's CUDA Fortran, or to its wrappers of CUDA's libraries.
  fix: Link with nvfortran and -cuda, and name each library in -cudalib. At run time, load the same NVHPC.

- id: owner-nvhpc
  means: owner
  pattern: '__pgi_|__nvomp_|__nv_(?:init|acc)|pgf90|pghpf_|__c_m(?:set|copy|zero)|_mp_[a-z]+\b|__[fpg][sdvz]_[a-z]+_\d|(?:lib|-l)(?:acc(?:host|dev|cuda|api|[gn]\b)|nv(?:omp|f\b|c\b|cpumath|hpc|lamath)|pg(?:c|f90|math|ftnrtl|atm)\w*\b)'
  cause: >-
    This belongs to the runtime of NVHPC, or of PGI before it. That runtime was not found, or is from another
    release than the objects.
  fix: >-
    Link with the same NVHPC and the same -acc, -mp and -gpu flags. To link Fortran objects from C or
    C++, add -fortranlibs. At run time, put its compilers/lib folder in LD_LIBRARY_PATH.

- id: owner-cray
  means: owner
  pattern: '_*cray_?\$?(?:acc|mt)_|(?:lib|-l)cray(?:acc|mp|math)'
  cause: >-
    This belongs to the runtime of Cray's compilers, which was not found or is from another release than the
    objects.
  fix: Link with the Cray wrapper and the same -hacc or -fopenmp, with the craype-accel module loaded. Run with the same modules.

- id: owner-cray-gtl
  means: owner
  pattern: '(?:lib|-l)mpi_gtl_'
  cause: This is the library through which Cray MPICH reaches GPU memory. It needs the CUDA or ROCm release that it was built for.
  fix: Load the craype-accel module for the GPU, and the cudatoolkit or rocm module that fits this cray-mpich, both to link and to run.

- id: owner-ibm-xl
  means: owner
  pattern: '_*(?:xlsmp|xlf|lomp)[A-Z_]|(?:lib|-l)(?:xlsmp|xlf90|xlfmath|xlopt|ibmc\+\+)'
  cause: This belongs to the runtime of IBM's XL compilers, which was not found.
  fix: Link with xlc_r or xlf_r, and the same -qsmp=omp -qoffload. At run time, load the same XL module.

- id: owner-intel
  means: owner
  pattern: '(?:lib|-l)(?:iomp5|imf|svml|intlc|irng|irc|ifcore\w*|ifport|sycl|ur_loader)\b|_*intel_(?:fast|sse|avx|new_feature)|__svml_|for_(?:write|read|alloc|dealloc|stop|set|rtl)_'
  cause: >-
    This belongs to the runtime of Intel's compilers, which was not found or is from another release than the
    objects.
  fix: Source oneAPI's setvars.sh, both to link and to run, and link with icx, icpx or ifx and the same flags.

- id: owner-level-zero
  means: owner
  pattern: '(?:lib|-l)(?:ze_(?:loader|intel_gpu)|igc|igdrcl|OpenCL)\b|ze_api\.h|ze[A-Z][a-z]+[A-Z]'
  cause: This belongs to Level Zero or OpenCL, which come with the GPU's driver and not with the compiler.
  fix: Install the loader and the vendor's compute runtime, with their development packages for a build.

- id: owner-nvidia-driver
  means: owner
  pattern: '(?:lib|-l)(?:cuda|nvidia-[a-z]+)\b|cu(?:Init|Ctx|Mem|Device|Module|Launch|Stream|Event|Link|GetError|Func|Pointer)|nvml[A-Z]|nvidia-smi'
  cause: This belongs to NVIDIA's driver. A node with no GPU does not have it, and an old driver lacks newer routines.
  fix: Link with -lcuda and the toolkit's lib64/stubs folder, but keep that folder out of the run path. Run on a GPU node whose driver is as new as the toolkit.

- id: owner-nvtx
  means: owner
  pattern: '(?:lib|-l)?nvToolsExt|nvtx[A-Z]'
  cause: This belongs to NVTX. Its library is not in the link or on the path, and CUDA 12.9 and later no longer have it.
  fix: Include nvtx3/nvToolsExt.h, which needs no library. With an older CUDA link -lnvToolsExt, and with NVHPC use -cudalib=nvtx.

- id: owner-cuda
  means: owner
  pattern: '_*cuda[A-Z]|cu[A-Z]|(?:lib|-l)?(?:cu(?:dart|dadevrt|blas|fft|rand|sparse|solver|tensor|pti)|nv(?:rtc|JitLink|vm)|nccl)|cuda\w*\.h|(?:nvcc|ptxas|nvlink|fatbinary)\b'
  cause: This belongs to the CUDA toolkit. It was not found, or is from another release than the program was built for.
  fix: >-
    Load the CUDA release that the build used. In a link, put the library after the objects, such as
    -lcudart or -lcublas; with NVHPC, use -cuda and -cudalib. At run time, put its lib64 in LD_LIBRARY_PATH.

- id: owner-rocm
  means: owner
  pattern: '_*hip[A-Z]|hsa_|(?:lib|-l)?(?:amdhip|amd_comgr|hsa-runtime|hsakmt|rccl|(?:hip|roc)(?:blas|fft|tx|sparse|solver|rand|fort|tracer|profiler|m_smi))|hipcc\b|hsa\.h'
  cause: This belongs to ROCm. It was not found, or is from another release than the program was built for.
  fix: >-
    Load one ROCm release for the build and the run. In a link, put the library after the objects,
    such as -lamdhip64. At run time, put ROCm's lib folder in LD_LIBRARY_PATH.

- id: owner-mpi
  means: owner
  pattern: 'P?MPIX?_|o?mpi_|(?:lib|-l)(?:mpi(?:ch|fort|cxx|_\w+)?|open-(?:pal|rte))\b|mpi(?:cc|cxx|c\+\+|f90|fort|run|exec)\b'
  cause: This belongs to MPI. It was not found, or is another MPI than the objects were compiled for.
  fix: Compile, link and run with one MPI, through its wrappers; for Fortran objects, link with mpif90.

- id: owner-llvm-device-runtime
  means: owner
  pattern: '__kmpc_target_(?:de)?init\b'
  cause: >-
    The kernel's set-up calls LLVM's OpenMP runtime for GPUs, which is not in this link. flang
    22 emits these calls for the host plugin too, which has no such runtime.
  fix: Install the device runtime for this GPU and drop -nogpulib. With flang, target a GPU.

- id: owner-libomptarget-calls
  means: owner
  pattern: '__tgt_'
  cause: The objects hold LLVM kernels, but the link lacks the offload flags.
  fix: >-
    Link with clang or flang and the same offload flags, --offload-arch among them. Adding -lomptarget by hand links, but registers
    no device image.
  otherwise: An older libomptarget than the compiler's own was found first. Put the compiler's lib folder first with -L and -rpath.

- id: owner-llvm-runtimes
  means: owner
  pattern: '(?:lib|-l)(?:omptarget|omp|LLVM\w*|flang\w*|pgmath)\b'
  cause: >-
    This is one of LLVM's own libraries. clang and flang do not record its folder in the program, and a copy
    from another release does not work.
  fix: Put the compiler's lib folder first in LD_LIBRARY_PATH, or link with -Wl,-rpath and that folder. If it is not there, install LLVM's OpenMP and offload runtimes.

- id: owner-openacc
  means: owner
  pattern: '(?:GOACC|acc)_'
  cause: The objects use OpenACC, but its runtime is not in the link.
  fix: Link with the compiler that built the objects, and with its OpenACC flag, which for GCC is -fopenacc.
  otherwise: If the link has that flag, the routine is from a later OpenACC than this compiler has, or is a vendor's own. Use a newer compiler.

- id: owner-libgomp-calls
  means: owner
  pattern: 'GOMP_'
  cause: The objects were built by GCC for OpenMP or for offload, but libgomp is not in the link, or is older.
  fix: Link with the same GCC, and the same -fopenmp or -fopenacc.

- id: owner-cxx-runtime
  means: owner
  pattern: '__cxa_|__gxx_personality'
  cause: This belongs to the C++ runtime, which is not in the link. Objects from nvcc and hipcc need it too.
  fix: Link with the C++ driver, or put -lstdc++ after the objects.

- id: owner-llvm-libraries
  means: owner
  pattern: 'llvm::|_ZNK?4llvm'
  cause: This belongs to LLVM's own libraries. If libomptarget refers to it, that was built without them, or another release's libLLVM is found.
  fix: Put the lib folder of the same LLVM first with -L and -rpath. Otherwise build its runtimes again, against that LLVM.

- id: owner-gcc-runtimes
  means: owner
  pattern: '(?:lib|-l)(?:gomp|gfortran|quadmath|atomic|stdc\+\+|gcc_s)(?![\w+])'
  cause: This is one of GCC's own libraries. It was not found, or the system's older one was found in place of the compiler's.
  fix: Put the lib64 folder of the GCC that built the program first in LD_LIBRARY_PATH, or link with -Wl,-rpath and that folder.

- id: owner-libomp-calls
  means: owner
  pattern: '__kmpc_'
  cause: The objects were built for LLVM's OpenMP runtime, which is not in the link, or is older.
  fix: Link with the compiler that built the objects, and with -fopenmp. GCC's -fopenmp links libgomp instead.

- id: owner-openmp
  means: owner
  pattern: 'omp_'
  cause: An OpenMP routine is called, but the runtime is not in the link, or does not have it.
  fix: Link with -fopenmp. If that is there, use a newer compiler, or call it outside the kernel.

- id: owner-distribution
  means: owner
  pattern: '(?:lib|-l)(?:c|m|ffi|elf|tinfo|ncurses|z|zstd|xml2|numa|drm(?:_amdgpu)?)(?:\.so|:|\s*$)'
  cause: This library is the distribution's. It is not installed, or the program was built for a distribution with another version of it.
  fix: Install it, with its development package for a link. If the version differs, use a build for this distribution, build from source, or run in a container.
