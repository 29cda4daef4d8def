# A package that is optional and missing gives "-- Could NOT find", in a healthy log too.

- id: cmake-no-openmp
  pattern: '  Could NOT find OpenMP'
  sample: "  Could NOT find OpenMP_C (missing: OpenMP_C_FLAGS OpenMP_C_LIB_NAMES)"
  source: build
  cause: CMake could not build a small OpenMP program, with any flag that it knows for this compiler.
  fix: >-
    Read the compiler's error in CMakeFiles/CMakeError.log or CMakeConfigureLog.yaml. clang needs
    libomp and its header. Configure again in an empty folder.
  variants:
    - pattern: 'missing: OpenMP_\w+_FOUND'
      sample: "  Could NOT find OpenMP (missing: OpenMP_Fortran_FOUND Fortran)"
      cause: OpenMP was asked for in a language that the project has not enabled.
      fix: Name the language in project(), or call enable_language() before find_package().

- id: cmake-no-openacc
  pattern: '  Could NOT find OpenACC'
  sample: '  Could NOT find OpenACC_C (missing: OpenACC_C_FLAGS) (found version "1.0")'
  source: build
  cause: CMake does not know how to turn OpenACC on for this language's compiler. That is always so with clang.
  fix: Set CC, CXX and FC to a compiler that has OpenACC, such as GCC, and configure again in an empty build folder.

- id: cmake-compiler-test-failed
  pattern: 'is not able to compile a simple test program'
  sample: "  is not able to compile a simple test program."
  source: build
  means: symptom
  cause: CMake's first test of the compiler failed. That test uses only the flags in CMAKE_LANG_FLAGS and LDFLAGS.
  fix: Read the compiler's error below this line. Set offload flags on CMake's targets, and not in those variables.

- id: flags-in-one-argument
  pattern: 'error: unrecognized command.line option .{1,3}-[^\s'']+ +-|error: unknown argument:? .-[^\s'']+ +-'
  sample: "gcc-14: error: unrecognized command-line option '-fopenmp -foffload=nvptx-none -foffload-options=nvptx-none=-march-map=sm_80'"
  source: compiler
  cause: Several flags reached the compiler as one argument, as a quoted string does in CMake.
  fix: Split them with separate_arguments(), or put SHELL and a colon in front of the string.
  references: [https://github.com/GEOS-ESM/GEOSgcm_GridComp/pull/793]
