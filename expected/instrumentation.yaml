- case: instrumentation/function-hooks
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: __cyg_profile_func_
  blame: compiler-bug
  why: &hooks-why GCC instruments device code, and has no form of the flag for the host alone.
  cause: &hooks-cause Calls to the hooks are put into device code too, where nothing defines them.
  fix: &gcc-fix Name each device routine in -finstrument-functions-exclude-function-list.
  searched: &function-hooks-searched >-
    gcc offloading -finstrument-functions __cyg_profile_func_enter unresolved symbol nvptx; "unresolved symbol
    __cyg_profile_func"

# ptxas rejects the optimised code before the device link can miss the hooks.
- case: instrumentation/function-hooks
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {hooks: everywhere, opt: [-O1, -O2]}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-unknown-symbol
  mentions: "'%frame'"
  blame: compiler-bug
  why: GCC writes PTX that uses a register which it never declared.
  cause: The hooks read the caller's address from a stack frame, which the optimiser has removed.
  fix: *gcc-fix
  searched: >-
    gcc offloading -finstrument-functions nvptx; "Unknown symbol '%frame'"

- case: instrumentation/function-hooks
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cyg_profile_func_
  blame: compiler-bug
  why: *hooks-why
  cause: *hooks-cause
  fix: *gcc-fix
  searched: *function-hooks-searched

- case: instrumentation/function-hooks
  family: llvm
  device: nvptx
  axes: {hooks: everywhere}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: __cyg_profile_func_
  blame: user-mistake
  why: &llvm-hooks-why The hooks are the host's, so the flag needs -Xarch_host.
  cause: *hooks-cause
  fix: &llvm-fix Use -Xarch_host -finstrument-functions.
  references: &function-hooks-see
    - https://github.com/llvm/llvm-project/issues/59799

- case: instrumentation/function-hooks
  family: llvm
  device: amdgcn
  axes: {hooks: everywhere}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cyg_profile_func_
  blame: user-mistake
  why: *llvm-hooks-why
  cause: *hooks-cause
  fix: *llvm-fix
  references: *function-hooks-see

- case: instrumentation/coverage
  family: gcc
  device: [nvptx, amdgcn]
  axes: {counters: [coverage, profile]}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  mentions: __gcov
  blame: compiler-bug
  why: The compiler makes the counters, so only the compiler could mark them for the device.
  cause: The kernel updates counters that exist only on the host.
  fix: Give functions that hold kernels the attribute no_profile_instrument_function.
  searched: >-
    gcc offloading -fprofile-arcs --coverage __gcov0 referenced in offloaded code; gcc offload "has been referenced
    in offloaded code" variable

- case: instrumentation/stack-protector
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {protector: strong}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-unknown-symbol
  symbol: __stack_chk_guard
  blame: compiler-bug
  why: &canary-why GCC adds a canary for a device on which it cannot check one.
  cause: &canary-cause >-
    The stack protector adds a canary to the kernel, and the device's toolchain does not fully support that.
  fix: &canary-fix Give functions that hold kernels the attribute no_stack_protector.
  searched: &stack-protector-searched >-
    gcc nvptx offload -fstack-protector __stack_chk_guard __stack_chk_fail unresolved symbol; "unresolved symbol
    __stack_chk_fail"

- case: instrumentation/stack-protector
  family: gcc
  device: nvptx
  version: "12"
  axes: {protector: strong}
  tools: {ptxas: absent}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __stack_chk_fail
  blame: compiler-bug
  why: *canary-why
  cause: *canary-cause
  fix: *canary-fix
  searched: *stack-protector-searched

# With no ptxas to check it, the broken PTX reaches the driver.
- case: instrumentation/stack-protector
  family: gcc
  device: nvptx
  version: ">=13 <17"
  axes: {protector: strong}
  tools: {ptxas: absent}
  needs_device: true
  stage: load
  diagnostic: gomp-driver-refuses-ptx
  line: "Unknown symbol '__stack_chk_guard'"
  also: [gomp-tables-disagree, ptxas-unknown-symbol]
  evidence: emulated
  blame: compiler-bug
  why: *canary-why
  cause: *canary-cause
  fix: *canary-fix
  searched: *stack-protector-searched

# AMD's code is linked when it is built, so what builds has no symbol left to miss.
- case: instrumentation/stack-protector
  family: gcc
  device: amdgcn
  axes: {protector: strong}
  outcome: works
  evidence: emulated
  searched: *stack-protector-searched

- case: instrumentation/stack-protector
  family: gcc
  device: amdgcn
  version: "12"
  axes: {protector: strong, model: openmp}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: _exit
  blame: compiler-bug
  why: *canary-why
  cause: *canary-cause
  fix: *canary-fix
  searched: *stack-protector-searched

- case: instrumentation/debug-info
  family: llvm
  device: nvptx
  version: "19"
  axes: {debug: unoptimised}
  stage: link
  diagnostic: ptxas-optimised-debugging
  blame: compiler-bug
  why: clang runs ptxas with options that contradict the PTX which it wrote.
  references:
    - https://github.com/llvm/llvm-project/issues/57990
    - https://github.com/llvm/llvm-project/issues/70132

- case: instrumentation/late-hooks
  family: llvm
  device: nvptx
  version: "19"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: ptxas-unknown-symbol
  mentions: __cyg_profile_func_
  blame: compiler-bug
  why: clang writes PTX that calls a function without declaring it.
  searched: >-
    OpenMP offload -finstrument-functions-after-inlining __cyg_profile_func_enter ptxas unknown symbol; "Unknown
    symbol '__cyg_profile_func"

- case: instrumentation/late-hooks
  family: llvm
  device: nvptx
  version: "21"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: __cyg_profile_func_
  blame: user-mistake
  why: Profiling hooks are the host's, so the flag needs -Xarch_host.
  references: *function-hooks-see

- case: instrumentation/late-hooks
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cyg_profile_func_
  blame: user-mistake
  why: Profiling hooks are the host's, so the flag needs -Xarch_host.
  references: *function-hooks-see
