# Intel's offload runtime for Xeon Phi. These follow users' reports; no sample was seen in a run.
- id: phi-undefined-symbol
  pattern: 'The result of dlerror\(\) is ".*undefined symbol: '
  source: runtime
  stage: load
  cause: >-
    The coprocessor's image was linked with a symbol missing. Only the first is named, so each
    attempt may show another.
  fix: >-
    Compile its definition with -offload-attribute-target=mic, and archive it with
    'xiar -qoffload-build'. Linking with -offload-option,mic,ld,"-z defs" names all at once.

- id: phi-cannot-load
  pattern: 'offload error: cannot load library to the device \d+'
  source: runtime
  stage: load
  means: symptom
  cause: The coprocessor refused the program's image.
  fix: Look for the line that begins "On the sink", which says why.

- id: phi-not-available
  pattern: 'offload error: cannot offload to MIC - device is not available'
  source: runtime
  means: machine-fault
  cause: The runtime cannot find a Xeon Phi coprocessor.
  fix: Run on a node that has one, where micinfo lists it.
