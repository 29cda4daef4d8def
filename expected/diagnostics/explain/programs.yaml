# The loader, the driver and the batch system.

# MPICH prints it for any exit status but 0.
- id: rank-ended-badly
  pattern: 'BAD TERMINATION OF ONE OF YOUR'
  sample: "=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES"
  source: program
  means: symptom
  cause: A rank died of a signal or exited early, and the log does not say why.
  fix: Get a backtrace from gdb or the core file, and run 'offcheck inspect' on the program.

- id: job-out-of-memory
  pattern: 'oom[-_]kill event|Out Of Memory$|Exceeded job memory limit|OUT_OF_MEMORY\s+\d+:\d+'
  sample: "slurmstepd: error: Detected 1 oom_kill event in StepId=7.0. Some of the step tasks have been OOM Killed."
  source: launcher
  cause: The job used more of the host's memory than it was given, and the kernel killed it.
  fix: Raise --mem, or run fewer ranks on a node. Mapped data has a host copy too.

- id: job-out-of-time
  pattern: 'DUE TO TIME LIMIT|job killed: walltime'
  sample: "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-02T03:04:05 DUE TO TIME LIMIT ***"
  source: launcher
  cause: The job reached its time limit. It needs longer, or it hung.
  fix: Raise the limit. If the output had stopped, attach gdb to a rank, and check that kernels run on the GPU at all.

- id: job-has-no-gpu
  pattern: 'Invalid generic resource \(gres\)|Requested node configuration is not available|Not enough gpus to bind'
  sample: "srun: error: Unable to allocate resources: Invalid generic resource (gres) specification"
  source: launcher
  cause: No node of the partition, or of the job, has the GPUs or other resources that were asked for.
  fix: Compare the request with 'sinfo -o "%P %G %c %m"', and ask for the GPUs in sbatch as well as in srun.

- id: dlopen-failed
  pattern:
    - '(?:ImportError|OSError|dlopen\w*(?: failed| error)?): .{0,400}(?:undefined symbol: |cannot open shared object file)'
    - '^(?!.*(?:lookup error|Failure to load|while loading|Unable to load|dlerror\(\) is)).*\.so[.\d]*: undefined symbol: '
    - 'symbol not found in flat namespace '
  name_after: 'undefined symbol: |namespace .?_|: (?=\S+: cannot open shared)'
  sample: "ImportError: /opt/pkg/_solver.so: undefined symbol: __tgt_register_lib"
  source: loader
  cause: A library that is opened while the program runs needs a symbol or a library that is not found.
  fix: See what is missing with 'ldd -r' on it, and link it with the compiler and the offload flags that built its objects. Put a missing library's folder in LD_LIBRARY_PATH.
  variants:
    - pattern: 'libcuda\.so|libnvidia-ml'
      cause: NVIDIA's driver is not installed on this node, or is not visible in this container.
      fix: Run on a GPU node. Start a container with --nv (Apptainer) or --gpus all (Docker).

- id: preload-ignored
  pattern: 'from LD_PRELOAD cannot be preloaded'
  sample: "ERROR: ld.so: object 'libtool.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored."
  source: loader
  cause: A library in LD_PRELOAD is not there, so the program runs without it.
  fix: Give the library's full path, on a file system that this node or container has, or remove it from LD_PRELOAD.

- id: nvidia-driver-not-running
  pattern: 'NVIDIA-SMI has failed|Failed to initialize NVML: '
  sample: "Failed to initialize NVML: Driver/library version mismatch"
  source: runtime
  cause: >-
    NVIDIA's kernel module is not loaded, may not be opened, or is from another version than the driver's
    libraries.
  fix: >-
    Reboot or reload the module after an update of the driver. In a container or a job, check that it was
    given the GPU.

- id: crash-in-offload-runtime
  pattern: '^#[01] +(?:0x\w+ in )?(?:llvm::omp::target::|__tgt_\w+ |DeviceTy::|PluginManager::|(?:gomp_map|gomp_unmap|gomp_load|gomp_copy|GOMP_target|GOMP_offload|GOMP_OFFLOAD)\w+ )'
  sample: "#0  0x00007ffff3d4fef5 in llvm::omp::target::plugin::GenericKernelTy::launch() const"
  source: program
  cause: >-
    The program stopped inside the offload runtime. If it crashed, the runtime is from another release, was
    given bad data, or has a bug.
  fix: Run 'offcheck inspect' on the program, check the bounds of what is mapped, and try a newer compiler before you report it.
