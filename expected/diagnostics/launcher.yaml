# The group called "signal" tells offcheck that an exit status such as 139 stands for a signal.
- id: mpi-rank-signal
  pattern: '(?:exited on |^)signal (?<signal>\d+) \('
  sample: mpirun noticed that process rank 0 with PID 0 on node n1 exited on signal 11 (Segmentation fault).
  means: symptom
  cause: A rank was ended by a signal.
  fix: Compare with a direct start. The launcher may give ranks other libraries or variables.
