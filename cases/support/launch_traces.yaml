# How each runtime is made to tell of its launches. 'offcheck adopt' writes this into its cases.
env:
  GOMP_DEBUG: "1"
  GCN_DEBUG: "1"
  LIBOMPTARGET_INFO: "16"
  NVCOMPILER_ACC_NOTIFY: "1"
launch:
  - 'kernel \S+: launch (\[\(teams:|gangs=)' # libgomp on NVIDIA
  - 'GCN launch actuals:' # libgomp on AMD
  - 'device \d+ info: Launching kernel' # libomptarget
  - '^launch CUDA kernel +file=' # NVHPC; untried
