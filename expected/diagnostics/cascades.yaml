# These only say that something failed. 'explain' shows them where it knows no cause at all.
- id: compiler-error
  pattern: ': error: (?!.*\(fatal\)$)|fatal error: |^Error: |libgomp: .* error'
  sample: "collect2: error: ld returned 1 exit status"
  means: cascade

- id: build-stopped
  pattern: '\] Error \d+$|ninja: build stopped'
  sample: "make: *** [Makefile:57: test] Error 1"
  means: cascade

- id: program-crashed
  pattern: 'Segmentation fault|\(core dumped\)|terminate called '
  sample: Segmentation fault
  means: cascade
