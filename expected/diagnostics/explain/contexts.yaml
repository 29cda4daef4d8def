# What the lines around an error show. A variant's `context` and a diagnostic's `unless` name these.
# The nearest line decides within a group, and on one line the first entry does.

- id: nvhpc
  means: context
  group: compiler
  pattern:
    - '(?:^|[\s/])(?:nvfortran|nvc|nvc\+\+|pgcc|pgc\+\+|pgf9[05]|pgfortran|pgacclnk|acclnk|nvacclnk)(?:[\s:-]|$)'
    - 'hpc_sdk|nvhpc|NVHPC|NVFORTRAN|NVC\+\+|PGF90|/opt/pgi|\s-(?:acc|mp=gpu|Minfo|Mcuda|gpu=|ta=)'
    - 'Accelerator Fatal|Failing in Thread|call to cu\w+ returned'
- id: cray
  means: context
  group: compiler
  pattern: 'crayftn|craycc|crayCC|ftn-\d+ |/cce/|cce-clang|CRAY_ACC|\s-h ?(?:acc|omp)\b|report to Cray|cooltmp'
- id: intel
  means: context
  group: compiler
  pattern:
    - '(?:^|[\s/])(?:mpi)?(?:icx|icpx|ifx|ifort|icc|icpc|dpcpp)(?:[\s:]|$)|oneapi|-fiopenmp|-qopenmp|spir64'
    - 'LIBOMPTARGET_DEBUG=2 to display|LEVEL(?:0|_ZERO)|software\.intel\.com'
- id: llvm
  means: context
  group: compiler
  pattern:
    - '(?:^|[\s/])(?:amd)?(?:clang|flang|hipcc)[\w+.-]*(?:[\s:]|$)|--offload-arch|-fopenmp-targets|omptarget'
    - 'PluginInterface|OFFLOAD ERROR|nvptx64-nvidia|amdgcn-amd-amdhsa'
- id: gcc
  means: context
  group: compiler
  pattern:
    - '(?:^|[\s/-])(?:gcc|g\+\+|gfortran)(?:-[\d.]+)?(?:[\s:]|$)|mkoffload|lto-wrapper|lto1:|libgomp: |nvptx-as'
    - '\s-foffload[=-](?!lto)|nvptx-none'

- id: nvidia-gpu
  means: context
  group: device
  pattern: 'nvptx|\bsm_\d|\bcc\d\d\b|nvlink|ptxas|CUDA|\bcu[A-Z][a-z]'
- id: amd-gpu
  means: context
  group: device
  pattern: 'amdgcn|\bgfx\d|AMDGPU|HSA_|\bhsa_|\brocm|ROCm|\bhip[A-Z]|\bGCN\b'
- id: intel-gpu
  means: context
  group: device
  pattern: 'spir64|LEVEL(?:0|_ZERO)|ZE_RESULT|\bocloc'

- id: fortran
  means: context
  group: language
  pattern:
    - '\w\.[fF](?:9[05]|0[38]|or)?\b|fortran|FORTRAN|flang|\bftn\b|\bif(?:x|ort)\b|mpif(?:90|ort)'
    - '!\$(?i:omp|acc)|_MOD_|\b_Q[MP]'
- id: c-or-c++
  means: context
  group: language
  pattern: '\w\.(?:c|cc|cpp|cxx|C|h|hpp)\b|#pragma'

- id: openacc
  means: context
  group: model
  pattern: '-fopenacc|\s-(?:acc|h ?acc|ta=)|(?:#pragma |!\$)(?i:acc)\b|OpenACC|GOACC|\bacc_[a-z]|acclnk'
- id: openmp
  means: context
  group: model
  pattern: '-f?[iq]?openmp|\s-mp=gpu|(?:#pragma |!\$)(?i:omp)\b|omptarget'

# The release, from a command's name, a path or a banner.
- id: gcc-before-10
  means: context
  group: release
  within: 200
  pattern: '\b(?:gcc|g\+\+|gfortran|GCC(?:core)?)(?:[-/]| version |\) |/[\w-]+-gnu/)[5-9](?:\.\d|\s|/|$)'
- id: gcc-10-or-later
  means: context
  group: release
  within: 200
  pattern: '\b(?:gcc|g\+\+|gfortran|GCC(?:core)?)(?:[-/]| version |\) |/[\w-]+-gnu/)[1-9]\d\b'
- id: clang-before-15
  means: context
  group: release
  within: 200
  pattern: '\b(?:clang(?:\+\+)?|llvm|LLVM)(?:[-/]| version )(?:[4-9]|1[0-4])\b'
- id: clang-15-or-later
  means: context
  group: release
  within: 200
  pattern: '\b(?:clang(?:\+\+)?|llvm|LLVM)(?:[-/]| version )(?:1[5-9]|[2-9]\d)\b|-linker-wrapper|-foffload-lto'

# What the echoed command has.
- id: save-temps
  means: context
  pattern: '\s--?save-temps\b'
- id: openacc-flag
  means: context
  pattern: '^(?!.*\s-c\s).*\s-fopenacc\s'
- id: arch-native
  means: context
  pattern: '--offload-arch=native'
- id: static-link
  means: context
  pattern: '\s-static(?:\s|$)'
- id: building-nvptx-gcc
  means: context
  within: 6
  pattern: 'nvptx-none/(?:\w+/)?lib(?:gcc|gomp|atomic|gfortran)'
- id: building-amdgcn-gcc
  means: context
  within: 6
  pattern: 'amdgcn-amdhsa/(?:\w+/)?lib(?:gcc|gomp|atomic|gfortran)'

- id: name-in-declare-target
  means: context
  within: 5
  pattern: '!\$(?i:omp declare target) *(?:(?i:to|enter) *)?\('
- id: quoted-directive
  means: context
  within: 3
  pattern: '^\s*(?:\d+ \|)?\s*(?:#\s*pragma\s+|[!cC*]\$)(?i:omp|acc)\b'
- id: device-link
  means: context
  within: 6
  pattern:
    - '-amdgcn-amd-amdhsa-|-nvptx64-nvidia-cuda-|\.amdgcn\.gfx|\.cubin\b|linker-wrapper: error: .clang. failed'
    - 'mkoffload|amdgcn-link|amdgcn-amdhsa'
- id: archive-named-twice
  means: context
  pattern: '(?<!\S)(\S++)(?<=\.a) (?:\S+ ){0,40}?\1(?!\S)'
- id: intel-jit
  means: context
  within: 6
  pattern: 'backend compiler failed build|[Bb]uild (?:program )?log|LEVEL(?:0|_ZERO) '
- id: xnack-off
  means: context
  pattern: 'XNACK is disabled|XNACK .*(?:not enabled|disabled)|WITHOUT XNACK|HSA_XNACK=0'
- id: tool-was-killed
  means: context
  within: 3
  pattern: 'unable to execute command: (?:Killed|Terminated)'
- id: cray-mpich
  means: context
  pattern: 'MPICH ERROR \[|MPIDI_CRAY|GTL DEBUG|cray-mpich|libmpi_cray|/cray_common/'
- id: memory-copy-in-mpi
  means: context
  pattern:
    - '(?:libuc[pst]|libmpi|libopen-pal|mca_(?:pml|btl))\w*\.so|\b(?:ucp|mxm|psm2)_\w+'
    - '\bP?MPI_I?(?:[Ss]end|[Rr]ecv|[Aa]ll|[Bb]cast|Wait)'
- id: pinned-allocation-failed
  means: context
  within: 3
  pattern: 'cuMem(?:HostAlloc|AllocManaged) returns error'
- id: cuda-tool-failed
  means: context
  within: 2
  pattern: '(?:ptxas|nvlink|fatbinary) command failed|Executable "(?:ptxas|nvlink|fatbinary)"'
- id: flang-io-in-device-link
  means: context
  pattern: 'Fortran7runtime|Fortran::runtime|\b_FortranA'
- id: software-device-said-why
  means: context
  within: 24
  pattern: 'offcheck-device: (?:fault|deadlock|unsupported): '
- id: earlier-fortran-error
  means: context
  pattern: '^Error: .* at \(1\)'

# Not a context: explain takes such a line for the error where a cascade follows it, and nothing
# nearby is in a form that it knows. Commands, warnings, quoted source and numerical errors are left out.
- id: unrecognised-error
  means: context
  within: 8
  pattern: '(?i)^(?!.*\s-[ILDo])(?!.*\bwarning\b)(?!.*\berror\b.*[\s=][-\d.]+(?:e[-+]?\d+)?\s*$)(?!\s*(?:\d+ )?\|).*(?<![\w=/.-])(?:error|fatal|failed|failure|cannot|could not|unable to|invalid|not found|not supported|unsupported|no such)(?![\w=/-]|\.\w)'
  cause: >-
    This line looks like an error, and something failed just after it. offcheck knows neither this form
    of message nor its cause.
  fix: Run the failing command by itself, with its verbose option, and look the message up in that tool's manual.
