- id: mpich-rank-signal
  pattern: 'TERMINATED WITH THE EXIT STRING: .*\(signal (?<signal>\d+)\)'
  sample: "YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Segmentation fault (signal 11)"
  means: symptom
  cause: A rank was ended by a signal.
  fix: Compare with a direct start. The launcher may give ranks other libraries or variables.

- id: mpich-launcher-lost-proxy
  pattern: 'control_cb \(.*\): assert \(!closed\) failed'
  sample: "[mpiexec@n1] control_cb (mpiexec/pmiserv_cb.c:280): assert (!closed) failed"
  means: symptom
  cause: >-
    MPICH's launcher lost its helper process, and does not say how the ranks ended. That happens
    now and then when one rank dies while the others start.
  fix: Run the cell again, or with one rank.
