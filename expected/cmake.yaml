- case: cmake/imported-target
  family: gcc
  device: [nvptx, amdgcn]
  axes: {link_options: left-out}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: __offload_func_table
  line: 'undefined reference to .__offload_'
  cause: &imported-target-cause OpenMP::OpenMP_C adds the runtime library to the link, but none of the OpenMP flags.
  fix: &imported-target-fix Pass the flags that compile the kernels to target_link_options as well.
  blame: user-mistake
  why: &imported-target-why The project gives the offload flags to the compiler only.
  references:
    - https://github.com/xcompact3d/x3d2/pull/351
    - https://github.com/dev-cafe/autocmake/issues/247

- &imported-target-llvm
  case: cmake/imported-target
  family: llvm
  device: [host, nvptx, amdgcn]
  axes: {link_options: left-out}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: __tgt_target
  cause: *imported-target-cause
  fix: *imported-target-fix
  blame: user-mistake
  why: *imported-target-why
  references:
    - https://github.com/llvm/llvm-project/issues/100209
- {<<: *imported-target-llvm, device: host, version: "14", mentions: [__tgt_target, __tgt_register_requires]}

- case: cmake/private-link-options
  family: gcc
  device: [nvptx, amdgcn]
  axes: {scope: private}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: __offload_func_table
  line: 'undefined reference to .__offload_'
  cause: &private-link-options-cause The library's link options do not reach the program's link.
  fix: &private-link-options-fix Declare the library's link options PUBLIC or INTERFACE.
  blame: user-mistake
  why: &private-link-options-why >-
    PRIVATE link options apply only to the target's own link, and this one has none.
  references: &private-link-options-see
    - https://github.com/Kitware/CMake/blob/1d4b73fec2e5fbf61523b30d82740345026aa036/Help/command/target_link_options.rst

- &private-link-options-llvm
  case: cmake/private-link-options
  family: llvm
  device: [host, nvptx, amdgcn]
  axes: {scope: private}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: __tgt_target
  cause: *private-link-options-cause
  fix: *private-link-options-fix
  blame: user-mistake
  why: *private-link-options-why
  references: *private-link-options-see
- {<<: *private-link-options-llvm, device: host, version: "14", mentions: [__tgt_target, __tgt_register_requires]}

- case: cmake/flags-as-one-string
  family: [gcc, llvm]
  device: [host, nvptx, amdgcn]
  axes: {split: never}
  stage: compile
  diagnostic: flags-in-one-argument
  blame: user-mistake
  why: Each item in a list of CMake options is one argument.
  references:
    - https://github.com/Kitware/CMake/blob/b20c1f4880aa7fb764f4e2a47b92fca846e84941/Help/command/OPTIONS_SHELL.txt
    - https://github.com/darktable-org/rawspeed/pull/150

- case: cmake/device-flags-in-cflags
  family: llvm
  device: host
  version: ">=14 <22"
  axes: {fopenmp: left-to-cmake}
  stage: compile
  diagnostic: clang-targets-without-openmp
  blame: user-mistake
  why: CMAKE_C_FLAGS must be valid by itself, and clang before 22 rejects it without -fopenmp.
  references:
    - https://github.com/llvm/llvm-project/blob/0008bd051a5ae7b613fc3416df3cb7363afa4220/clang/include/clang/Basic/DiagnosticDriverKinds.td

- case: cmake/openacc-link-language
  family: gcc
  device: [nvptx, amdgcn]
  axes: {program_links: library-only}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: GOACC_parallel_keyed
  line: 'undefined reference to .(?:GOACC_|GOMP_|acc_|__offload_)'
  cause: CMake links with the C++ compiler, and OpenACC::OpenACC_Fortran gives that link no flag.
  fix: Link the program to OpenACC::OpenACC_CXX as well.
  blame: user-mistake
  why: The program uses the imported target of another language than the one that links it.
  references:
    - https://github.com/Kitware/CMake/blob/1526655507be6fc8964e9dee5de8cf26ab5820dd/Modules/FindOpenACC.cmake
