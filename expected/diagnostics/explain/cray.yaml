# The Cray compilers and their runtime. These follow public reports; none was seen in a run.

- id: cray-global-without-declare
  source: compiler
  pattern: 'Global in accelerator routine without declare'
  sample: "  Unsupported accelerator code error: Global in accelerator routine without declare -- n"
  cause: A device routine uses a module or global variable for which CCE sees no 'declare' directive.
  fix: Add 'acc declare create' or 'declare target' for it in the module, or pass the value as an argument.

- id: cray-bundling-failure
  source: compiler
  pattern: 'offload bundling failure'
  sample: "  Error generating accelerator code: offload bundling failure"
  cause: CCE could not join the host's and the device's object. Its temporary files collide when parallel compilations of one source name share a folder.
  fix: Build serially, or give each variant of the file a folder of its own.

- id: cray-accelerator-code
  source: compiler
  broad: true
  pattern:
    - 'Unsupported (?:accelerator code error|OpenACC construct|OpenMP construct)'
    - 'Error generating accelerator code|Error message\s+:: '
  sample: "  Unsupported OpenACC construct Calls -- _FWF"
  cause: CCE cannot compile this construct, or something in it, for the GPU.
  fix: Move what the line names out of the region, or give it 'acc routine' or 'declare target'. Otherwise try a newer CCE.
  variants:
    - pattern: 'Error message'
      cause: CCE's optimiser met an internal error on this routine, which is a bug or a missing feature in it.
      fix: Rewrite the construct that the message names, or try a lower optimisation level or another CCE, and report it.
    - pattern: 'Error generating'
      cause: A step of CCE's device compilation failed. That is a compiler bug, or a ROCm or CUDA that does not fit this CCE.
      fix: Load the ROCm or CUDA module that this CCE was released with, try a lower optimisation level or another CCE, and report it.

- id: cray-modules
  source: compiler
  pattern:
    - 'Error invoking pkg-config|Unable to find cray-\S+ libraries compatible|No supported cpu target is set'
    - 'accelerator (?:target )?module (?:must be|is not) loaded'
    - 'CRAY_ACCEL_TARGET.{0,60}(?:not|invalid|unsupported)'
  sample: "Error invoking pkg-config!"
  cause: A module that the Cray compiler wrappers need is not loaded, or the loaded modules do not fit each other.
  fix: Load one cpe release, PrgEnv, the CPU's and the GPU's craype modules, and rocm or cudatoolkit. Do not overwrite PKG_CONFIG_PATH.

- id: cray-data-not-present
  source: runtime
  pattern: 'ERROR.{0,80}not found in present table|find_in_present_table failed|overlaps present region|Invalid transfer|non.?contiguous transfer'
  sample: "ACC: libcrayacc/acc_runtime.c:888 CRAY_ACC_ERROR - Variable not found in present table"
  cause: A clause or kernel needs data that is not on this device.
  fix: Put it there first with 'enter data' or a data region, and again after it is reallocated. CRAY_ACC_DEBUG=2 lists each transfer.
  variants:
    - pattern: contiguous
      cause: A data clause names an array section or a pointer with gaps, which CCE cannot transfer.
      fix: Name the whole array or a contiguous section, or copy the elements to a buffer first.
    - pattern: overlaps
      cause: >-
        Only a part of the range that a clause names is on the device. Either a smaller range was mapped
        earlier, or memory was freed while it was mapped and then reused.
      fix: Map the whole array first, and take data off the device before freeing it. CRAY_ACC_DEBUG=2 lists each transfer.
