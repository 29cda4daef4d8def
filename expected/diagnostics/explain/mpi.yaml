# MPI with device buffers, and MPI's start. These follow public reports; none was seen with a GPU.

- id: mpi-gtl-not-linked
  source: launcher
  pattern: 'GTL library is not linked'
  sample: "MPIDI_CRAY_init: GPU_SUPPORT_ENABLED is requested, but GTL library is not linked"
  cause: MPICH_GPU_SUPPORT_ENABLED=1 is set, but the program was linked without Cray's GPU transport library.
  fix: Load craype-accel-* or set CRAY_ACCEL_TARGET, and link again with the Cray wrappers. If MPI gets no device buffers, unset the variable.

- id: mpi-gpu-ipc-failed
  source: launcher
  pattern:
    - 'cuIpcOpenMemHandle\W.{0,40}(?:invalid|fail|ERROR|error)|call to cuIpc\w+ failed'
    - 'cuIpcGetMemHandle\W.{0,40}(?:invalid|fail|ERROR|error)|hsa_amd_ipc_memory_\w+: HSA'
    - 'IpcOpenMemHandle\W.{0,40}(?:invalid|fail|rror)|[Ff]ailed to (?:create|open|attach) ipc '
  sample: "(GTL DEBUG: 0) cuIpcOpenMemHandle: invalid argument, CUDA_ERROR_INVALID_VALUE, line no 272"
  cause: A rank cannot open another rank's GPU memory. Most often the launcher's GPU binding hides the ranks' GPUs from each other.
  fix: Let every rank see all the node's GPUs (in Slurm, --gpu-bind=none and no --gpus-per-task), or turn IPC off, as with UCX_TLS=^cuda_ipc.
  variants:
    - pattern: 'GetMemHandle|memory_create|create ipc'
      cause: The buffer cannot be shared between ranks, as with managed memory, memory from a pool or another device's context.
      fix: Send from plain device memory, choose the device before MPI_Init, or turn MPI's IPC off.
    - context: cray-mpich
      cause: Slurm's GPU binding puts ranks in separate cgroups, so Cray MPICH cannot open a peer's memory by IPC.
      fix: Use --gpu-bind=none and avoid --gpus-per-task, or set MPICH_GPU_IPC_ENABLED=0.

- id: mpi-not-gpu-aware
  source: launcher
  pattern:
    - 'invalid permissions for mapped object|process_vm_(?:readv|writev)\b.{0,200}Bad address'
    - 'Read -1, expected \d+, errno = 14|ibv_reg_mr\(.{0,200}Bad address'
    - 'failed to register (?:address|user buffer).{0,120}(?:cuda|rocm|Input/output error)'
    - 'libfabric.{0,200}device memory not supported'
    - '(?:UCX  |OFI |writev |[Ss]end\(\d+\) ).{0,200}Bad address'
  sample: "[n1:77 :0:77] Caught signal 11 (Segmentation fault: invalid permissions for mapped object at address 0x7f1a139fd080)"
  cause: A device pointer was read as host memory. Most often it reached an MPI whose UCX or transport has no working GPU support.
  fix: >-
    Use a UCX and MPI that were built for the GPU (--with-cuda or --with-rocm; see 'ucx_info -d'), or stage
    through host buffers. If they already have GPU support, try UCX_MEMTYPE_CACHE=n. The backtrace shows
    whether the crash is in MPI.
  variants:
    - pattern: libfabric
      cause: The network's libfabric provider cannot register this kind of GPU memory.
      fix: Stage through host buffers, or allocate the buffer in the way that the message asks for.
    - context: cray-mpich
      cause: A device pointer reached Cray MPICH, and was read as host memory. Its GPU support is off, or is for another kind of GPU.
      fix: Set MPICH_GPU_SUPPORT_ENABLED=1, and link with this GPU's craype-accel module loaded. Or stage through host buffers.
    - pattern: 'ibv_reg_mr|failed to register'
      cause: The network card cannot register a GPU buffer. UCX lacks GPU support, or the node lacks GPUDirect RDMA.
      fix: Use a UCX that was built for the GPU, have nvidia-peermem loaded, or set UCX_IB_GPU_DIRECT_RDMA=no.

- id: host-reads-device-memory
  source: program
  pattern: 'Signal code: Invalid permissions'
  sample: "[n1:77] Signal code: Invalid permissions (2)"
  cause: >-
    The host accessed memory that it is not allowed to, most often through a device pointer. The access may be
    in an MPI that is not GPU-aware, or in the program's own code.
  fix: If the backtrace is in MPI, use one that was built for the GPU, or stage through host buffers. Otherwise copy the data back first.

- id: mpi-gpu-support-missing
  source: launcher
  pattern:
    - 'not (?:compiled|built) with CUDA.aware support'
    - 'MPI (?:library |implementation )?(?:is not|does not (?:support|have)|doesn.t support) (?:CUDA|GPU|ROCm).aware.{0,60}(?:[Aa]bort|[Ee]xit)'
    - 'CUDA.aware support is disabled|[Ee]rror.{0,80}(?:CUDA|GPU).aware MPI'
    - 'call to cu(?:Mem|Ctx|Event|Stream|Pointer)\w+ failed'
  sample: "The call to cuMemHostRegister failed."
  cause: The program hands MPI device buffers, and this MPI lacks GPU support or could not set it up.
  fix: Use an MPI that was built for this GPU ('ompi_info | grep -i cuda'), choose the device before MPI_Init, or stage through host buffers.

- id: mpi-transport-error
  source: launcher
  means: error
  pattern:
    - 'UCX  ERROR |GTL DEBUG: \d+\) |cxil_map: write error|MPIDI_OFI_\w+.{0,200} failed'
    - 'NCCL WARN (?!NET/|Could not)|NCCL error|ncclSystemError|ncclUnhandledCudaError|PMIX ERROR: '
  sample: "[1700000000.1] [n1:77:0] ucp_mm.c:62 UCX  ERROR something new"
  cause: The transport under MPI or NCCL reports an error whose precise cause offcheck does not know.
  fix: >-
    Try host buffers, and then a single node, to find out whether the GPU or the network is involved.
    UCX_LOG_LEVEL=info or NCCL_DEBUG=INFO prints more detail.

- id: mpi-abort
  source: launcher
  means: symptom
  pattern: 'MPI_ABORT was invoked on rank|application called MPI_Abort'
  sample: "MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD"
  cause: The program itself called MPI_Abort, for a reason that offcheck does not know.
  fix: Look for that rank's own message above this line, or in its output file.

- id: launcher-ended-job
  source: launcher
  means: cascade
  pattern:
    - 'detected that one or more processes exited with non-zero|Primary job  terminated normally'
    - 'Application \d+ exit codes: |: rank \d+ exited with code [1-9]'
    - 'srun: error: .{0,80}(?:Force Terminated|task \d+ launch failed)'
  sample: "mpirun detected that one or more processes exited with non-zero status, thus causing"
