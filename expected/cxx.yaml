- case: cxx/compiled-library
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {uses: iostream}
  stage: compile
  diagnostic: gcc-type-not-mappable
  mentions: std::cout
  blame: documented-limit
  why: &compiled-library-why >-
    GCC 12 still applies OpenMP 4.5's ban on static members in a mapped type.
  references: &compiled-library-see
    - https://github.com/alpaka-group/alpaka/pull/1118
    - https://github.com/alpaka-group/alpaka/pull/1012

- case: cxx/compiled-library
  family: gcc
  device: nvptx
  version: ">=13 <15"
  axes: {uses: iostream}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: _ZNSolsEi
  blame: user-mistake
  why: &iostream-why The kernel calls a compiled function of libstdc++, which has no device version.
  references: &compiled-library-see-2
    - https://www.openmp.org/spec-html/5.1/openmpsu70.html
    - https://github.com/gcc-mirror/gcc/blob/1fadf3408159e412eaefd5a2fff46dfc3826e91a/libgomp/testsuite/libgomp.c-c++-common/function-not-offloaded.c

- case: cxx/compiled-library
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {uses: iostream}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: _ZNSolsEi
  blame: user-mistake
  why: *iostream-why
  references: &compiled-library-see-3
    - https://github.com/exasmr/openmc/pull/33
    - https://www.openmp.org/spec-html/5.1/openmpsu70.html

- case: cxx/compiled-library
  family: gcc
  device: amdgcn
  version: ">=13 <15"
  axes: {uses: iostream}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: std::ostream
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-2

- case: cxx/compiled-library
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {uses: iostream}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: std::ostream
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-3

- case: cxx/compiled-library
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {uses: dynamic-cast}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __dynamic_cast
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-2

- case: cxx/compiled-library
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=15 <17"
  axes: {uses: dynamic-cast}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {device: nvptx, reads_host_memory: true, diagnostic: gomp-invalid-program-counter}
    - {device: amdgcn, reads_host_memory: true, diagnostic: amdgpu-memory-fault, line: call of a host address}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: GCC maps the host's typeinfo objects, so the device's __dynamic_cast follows the host's addresses in them.
  fix: Do the dynamic_cast on the host, or give the classes a member that identifies their type.
  blame: compiler-bug
  why: The kernel casts an object that it has built itself, and GCC's own tests mark this as wrong code.
  references: &typeinfo-see
    - https://github.com/gcc-mirror/gcc/blob/fa868840a6366d0f3717360c0c39d8f2cc9977b1/libgomp/testsuite/libgomp.c++/pr119692-1-1.C

- case: cxx/compiled-library
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {uses: dynamic-cast}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: __dynamic_cast
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-2

- case: cxx/compiled-library
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {uses: dynamic-cast}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: __dynamic_cast
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-3

- case: cxx/compiled-library
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {uses: dynamic-cast}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: __dynamic_cast
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-3

- case: cxx/constructor-alias
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {constructor: [unoptimised, out-of-class]}
  stage: link
  diagnostic: gcc-no-aliases
  blame: compiler-bug
  why: The host's compiler makes an alias that the device's compiler cannot write.
  references:
    - https://gcc.gnu.org/bugzilla/show_bug.cgi?id=105018
    - https://mid.mail-archive.com/gcc-bugs@gcc.gnu.org/msg743164.html

- case: cxx/exceptions
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {error: try-catch}
  stage: link
  diagnostic: gcc-no-exceptions
  blame: compiler-bug
  why: GCC has not implemented exceptions in kernels, and stops with an internal message even where none is thrown.
  references:
    - https://github.com/gcc-mirror/gcc/blob/1ac361e9aff56999776530fd30ae33972ae01bda/libgomp/testsuite/libgomp.c++/target-exceptions-throw-2-offload-sorry-nvptx.C

- &mapped-typeinfo
  case: cxx/exceptions
  family: gcc
  device: nvptx
  version: ">=15 <17"
  axes: {error: try-catch}
  needs_device: true
  stage: run
  # A real driver may refuse such a copy, or crash on it.
  diagnostic: gomp-error
  or: [{signal: SIGSEGV}]
  pinned: [{diagnostic: software-device-fault-copy, mentions: read-only}]
  evidence: emulated
  cause: >-
    GCC maps the thrown type's typeinfo 'tofrom', as -fdump-tree-omplower shows, and copying it back writes to memory
    that is read-only.
  fix: Keep try and catch out of kernels, and copy an error code back.
  blame: compiler-bug
  why: Nothing is thrown, and the program crashes on a map that the compiler added.
  references: *typeinfo-see
- {<<: *mapped-typeinfo, device: amdgcn, version: "16"}

- case: cxx/exceptions
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {error: at}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: _ZSt24__throw_out_of_range
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-2

- case: cxx/exceptions
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {error: at}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: std::__throw_out_of_range_fmt
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-2

- case: cxx/exceptions
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {error: at}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: _ZSt24__throw_out_of_range
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-3

- case: cxx/exceptions
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {error: at}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: std::__throw_out_of_range_fmt
  blame: user-mistake
  why: *iostream-why
  references: *compiled-library-see-3

- case: cxx/exceptions
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {error: try-catch}
  stage: link
  diagnostic: gcc-internal-error
  mentions: Segmentation fault
  blame: compiler-bug
  why: The device's compiler crashes where it should compile the code or refuse it.
  cause: The device's compiler crashes on a try block.
  fix: Keep try and catch out of kernels, and copy an error code back.
  searched: >-
    GCC offloading C++ exception handling try catch GCN ICE segmentation fault; GCN, nvptx libstdc++ support for
    offloading C++ exception handling sorry ICE

- case: cxx/late-destructor
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {released_by: destructor-attribute}
  stage: run
  signal: SIGSEGV
  blame: compiler-bug
  why: &late-destructor-why The runtime crashes on a directive that clang 14's accepts.
  cause: &late-destructor-cause >-
    The offload runtime was shut down by an exit handler before this function used it.
  fix: &late-destructor-fix >-
    Release device data before main returns, or in the destructor of a static object.
  references: &late-destructor-see
    - https://github.com/llvm/llvm-project/pull/86830

- case: cxx/late-destructor
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {released_by: destructor-attribute}
  stage: run
  signal: SIGSEGV
  blame: compiler-bug
  why: *late-destructor-why
  cause: *late-destructor-cause
  fix: *late-destructor-fix
  needs_device: true
  evidence: emulated
  references: *late-destructor-see

- case: cxx/new-delete
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {allocator: new}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: _Zdl
  blame: compiler-bug
  why: &new-delete-why >-
    OpenMP allows new and delete in a kernel, but GCC has no C++ library for the device.
  searched: &new-delete-searched >-
    OpenMP offloading C++ unresolved symbol _Znwm operator new delete libstdc++ nvptx amdgcn; g++ OpenMP target new
    operator unresolved symbol

- case: cxx/new-delete
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {allocator: new}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: "operator "
  blame: compiler-bug
  why: *new-delete-why
  searched: *new-delete-searched

- case: cxx/padded-global
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=14 <23"
  axes: {layout: padded}
  stage: compile
  diagnostic: clang-invalid-offload-entry
  blame: compiler-bug
  why: The code is valid, and compiles once the padding is gone.
  references:
    - https://github.com/llvm/llvm-project/issues/84942

- case: cxx/same-line-kernels
  family: llvm
  device: host
  version: "14"
  axes: {second_use: same-function}
  stage: run
  diagnostic: omptarget-no-matching-kernel
  blame: compiler-bug
  why: Two regions get one name, and only the first is compiled for the device.
  references:
    - https://github.com/llvm/llvm-project/issues/52707

- case: cxx/static-local
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {initialiser: [dynamic, unguarded]}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  mentions: _ZGV
  blame: compiler-bug
  why: &static-local-why >-
    The compiler makes the guard, so only the compiler could provide it on the device.
  cause: The static local's hidden guard variable exists only on the host.
  fix: Give the variable a constant initialiser. -fno-threadsafe-statics does not help, as it keeps the guard variable.
  references:
    - https://www.openmp.org/spec-html/5.1/openmpsu70.html
    - https://github.com/gcc-mirror/gcc/blob/0199003d90ca69d67eed1ae4bc919cef3addad69/gcc/lto-cgraph.cc

- case: cxx/static-local
  family: llvm
  device: nvptx
  version: "19"
  axes: {initialiser: dynamic}
  stage: link
  diagnostic: llvm-cannot-select
  mentions: AtomicLoad
  blame: compiler-bug
  why: *static-local-why
  cause: The static local's guard is read with an acquiring load, which this back end lacks.
  fix: Give the variable a constant initialiser, or compile with -fno-threadsafe-statics.
  references: &static-local-see
    - https://github.com/llvm/llvm-project/issues/94024
    - https://www.openmp.org/spec-html/5.1/openmpsu70.html

- case: cxx/static-local
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {initialiser: dynamic}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cxa_guard_
  blame: compiler-bug
  why: *static-local-why
  references: *static-local-see

- case: cxx/static-member
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {constant: static-member}
  stage: compile
  diagnostic: gcc-type-not-mappable
  blame: documented-limit
  why: *compiled-library-why
  references: *compiled-library-see

- case: cxx/structured-binding
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=14 <23"
  axes: {name: binding}
  stage: compile
  diagnostic: clang-binding-in-region
  blame: compiler-bug
  why: C++20 lets a binding be captured, and clang has not implemented that for OpenMP regions.
  references:
    - https://github.com/llvm/llvm-project/pull/190832
    - https://github.com/llvm/llvm-project/issues/66999

- case: cxx/temporary-member
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=14 <23"
  axes: {object: temporary}
  stage: compile
  diagnostic: clang-map-of-temporary
  blame: compiler-bug
  why: clang rejects a map clause that it made up itself.
  searched: >-
    clang OpenMP target "expected addressable lvalue in 'map' clause" temporary object member implicit map

- case: cxx/thread-local
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {storage: thread-local}
  stage: compile
  diagnostic: thread-local-on-device
  blame: documented-limit
  why: &thread-local-why >-
    OpenMP leaves the use of a thread's own variable in a target region unspecified.
  searched: >-
    OpenMP offload thread_local "threadprivate variable used in target region"; OpenMP specification target
    construct restrictions threadprivate unspecified

- case: cxx/thread-local
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {storage: thread-local}
  stage: compile
  diagnostic: thread-local-on-device
  blame: documented-limit
  why: *thread-local-why
  references:
    - https://github.com/llvm/llvm-project/blob/02c6139619323501c36b27f38257c1103433a464/clang/test/OpenMP/declare_target_messages.cpp

- case: cxx/virtual-call
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <14"
  axes: {classes: implicit}
  stage: link
  diagnostic: gcc-internal-error
  mentions: Segmentation fault
  blame: compiler-bug
  why: The device's compiler crashes on valid code, which GCC 14 compiles.
  searched: &virtual-call-searched >-
    gcc OpenMP target virtual function call vtable mapped offload C++ segfault ICE lto1; C++ vtable virtual call in
    OpenMP target region not marked declare target

- case: cxx/virtual-call
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {classes: declared}
  needs_device: true
  stage: run
  diagnostic: gomp-error
  or: [{signal: SIGSEGV}]
  pinned: [{diagnostic: software-device-fault-copy, mentions: read-only}]
  evidence: emulated
  cause: &vtable-copied GCC maps the host's vtable 'tofrom', and copying it back writes to memory that is read-only.
  fix: &in-function Build the object in a 'declare target' function that the kernel calls.
  references: *typeinfo-see
  blame: compiler-bug
  why: &own-object A kernel may make a virtual call on an object that it has built itself.

- case: cxx/virtual-call
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=14 <17"
  axes: {classes: implicit}
  needs_device: true
  stage: run
  diagnostic: gomp-error
  or: [{signal: SIGSEGV}]
  pinned: [{diagnostic: software-device-fault-copy, mentions: read-only}]
  evidence: emulated
  cause: *vtable-copied
  fix: *in-function
  references: *typeinfo-see
  blame: compiler-bug
  why: *own-object

- case: cxx/virtual-call
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {classes: not-devirtualised}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {device: nvptx, diagnostic: gomp-invalid-program-counter}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault, line: call of a host address}
  evidence: emulated
  cause: GCC maps the host's vtable, so the kernel calls a function's address on the host.
  fix: *in-function
  references: *typeinfo-see
  blame: compiler-bug
  why: *own-object

- case: cxx/mapped-vector
  device: [nvptx, amdgcn]
  axes: {mapped: vector}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The clause copied the vector object, whose pointers still hold the addresses of the host's elements.
  fix: Store data() in a pointer, map a section of that pointer, and index the pointer in the kernel.
  blame: user-mistake
  why: A map copies an object's bytes, and follows none of its pointers.
  searched: >-
    OpenMP target map std::vector or 2D array of pointers "array section does not specify contiguous
    storage" how to map

- case: cxx/returned-struct
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <15"
  axes: {result: by-value}
  stage: link
  diagnostic: gcc-internal-error
  mentions: in execute, at tree-nrv.cc
  blame: compiler-bug
  why: The program is valid, and works with GCC 15 and 16.
  searched: GCC offload nvptx internal compiler error in execute, at tree-nrv.cc struct return

- case: cxx/empty-struct
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {tag: empty}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-error
  mentions: Call has wrong number of parameters
  blame: compiler-bug
  why: &empty-struct-why The host's rule for empty structs reaches the device's compiler, which applies it only to the call.
  references: &empty-struct-see [https://go.mail-archive.com/gcc-bugs@gcc.gnu.org/msg864043.html]

# With no ptxas at the link, the one in NVIDIA's driver is the first to read this PTX.
- case: cxx/empty-struct
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {tag: empty}
  tools: {ptxas: absent}
  needs_device: true
  stage: load
  diagnostic: gomp-driver-refuses-ptx
  also: [gomp-tables-disagree, ptxas-error]
  pinned:
    - {stage: run, diagnostic: kernel-fault, line: with the wrong parameters}
  evidence: reported
  blame: compiler-bug
  why: *empty-struct-why
  references: *empty-struct-see
- {case: cxx/empty-struct, family: gcc, device: amdgcn, version: ">=12 <15", axes: {tag: empty}, outcome: works, references: *empty-struct-see}

- case: cxx/passed-struct
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {passed: by-value}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-error
  mentions: Rounding modifier required for instruction
  blame: compiler-bug
  why: The program is valid, and works with GCC 15 and 16.
  searched: &passed-struct-searched GCC nvptx offload ptxas "Rounding modifier required for instruction 'cvt'" struct of doubles passed by value

# The software device refuses that instruction, so there the cell is a skip.
- case: cxx/passed-struct
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {passed: by-value}
  tools: {ptxas: absent}
  needs_device: true
  stage: load
  diagnostic: gomp-driver-refuses-ptx
  also: [gomp-tables-disagree, ptxas-error]
  evidence: reported
  blame: compiler-bug
  why: The program is valid, and works with GCC 15 and 16.
  searched: *passed-struct-searched
- {case: cxx/passed-struct, family: gcc, device: amdgcn, version: ">=12 <15", axes: {passed: by-value}, outcome: works, searched: *passed-struct-searched}
