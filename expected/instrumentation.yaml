- case: instrumentation/function-hooks
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: __cyg_profile_func_
  cause: &hooks-cause Calls to the hooks are put into device code too, where nothing defines them.
  fix: &gcc-fix Name each device routine in -finstrument-functions-exclude-function-list.

# ptxas rejects the optimised code before the device link can miss the hooks.
- case: instrumentation/function-hooks
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {hooks: everywhere, opt: [-O1, -O2]}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-unknown-symbol
  mentions: "'%frame'"
  cause: The hooks take the caller's address from a frame that the optimised routine does not have.
  fix: *gcc-fix

- case: instrumentation/function-hooks
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {hooks: everywhere}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cyg_profile_func_
  cause: *hooks-cause
  fix: *gcc-fix

- case: instrumentation/function-hooks
  family: llvm
  device: nvptx
  axes: {hooks: everywhere}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: __cyg_profile_func_
  cause: *hooks-cause
  fix: &llvm-fix Use -Xarch_host -finstrument-functions.

- case: instrumentation/function-hooks
  family: llvm
  device: amdgcn
  axes: {hooks: everywhere}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: __cyg_profile_func_
  cause: *hooks-cause
  fix: *llvm-fix

- case: instrumentation/coverage
  family: gcc
  device: [nvptx, amdgcn]
  axes: {counters: [coverage, profile]}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  mentions: __gcov
  cause: The kernel updates counters that exist only on the host.
  fix: Give functions that hold kernels the attribute no_profile_instrument_function.

- case: instrumentation/stack-protector
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {protector: strong}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-unknown-symbol
  mentions: __stack_chk_guard
  cause: &canary-cause The kernel gets a canary, which the device's side does not fully support.
  fix: &canary-fix Give functions that hold kernels the attribute no_stack_protector.

- case: instrumentation/stack-protector
  family: gcc
  device: nvptx
  version: "12"
  axes: {protector: strong}
  tools: {ptxas: absent}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: __stack_chk_fail
  cause: *canary-cause
  fix: *canary-fix

- case: instrumentation/stack-protector
  family: gcc
  device: amdgcn
  version: "12"
  axes: {protector: strong, model: openmp}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: _exit
  cause: *canary-cause
  fix: *canary-fix
