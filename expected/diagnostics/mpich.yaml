- id: mpich-launcher-lost-proxy
  pattern: 'control_cb \(.*\): assert \(!closed\) failed'
  sample: "[mpiexec@n1] control_cb (mpiexec/pmiserv_cb.c:280): assert (!closed) failed"
  source: launcher
  means: symptom
  cause: >-
    MPICH's launcher lost its helper process, and does not say how the ranks ended. That happens
    now and then when one rank dies while the others start.
  fix: Run the program again, or run it with one rank.
