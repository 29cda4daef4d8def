# Loops that a directive cannot take, or that a compiler gets wrong. No entry was seen on a GPU.

- case: loops/tile-remainder
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {size: remainder}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: Where the last tile is not full, GCC's device code does not run each iteration exactly once.
  fix: Use collapse(2) in place of tile.
  blame: compiler-bug
  why: OpenACC's 'tile' only reorders the iterations, whatever their number.
  searched: OpenACC tile clause GCC nvptx wrong result loop size not multiple of tile

- &between
  case: loops/code-between-loops
  family: gcc
  version: ">=12 <17"
  axes: {model: openacc, statement: between}
  stage: compile
  diagnostic: compile-error
  mentions: perfectly nested
  line: "perfectly nested|'start' undeclared"
  cause: A statement stands between the loops that 'collapse' joins.
  fix: Move it into the innermost loop.
  blame: user-mistake
  why: OpenACC's plain 'collapse' takes only tightly nested loops.
  references: [https://github.com/discopop-project/discopop/issues/324]
- <<: *between
  version: ">=12 <14"
  axes: {model: openmp, statement: between}
  fix: Move it into the innermost loop, or use GCC 14 or later.
  blame: documented-limit
  why: OpenMP 5.0 allows such code, and GCC has that part of it only from release 14 on.
  references: [https://github.com/llvm/llvm-project/issues/199092]

- case: loops/triangular
  family: gcc
  version: ">=12 <17"
  axes: {model: openacc, nest: triangle}
  stage: compile
  diagnostic: compile-error
  mentions: condition expression refers to iteration variable
  cause: The inner loop's bound depends on the outer loop's counter, so the nest cannot be collapsed.
  fix: Drop 'collapse', or run the inner loop to its greatest bound and skip the rest with 'if'.
  blame: user-mistake
  why: OpenACC demands that each collapsed loop has the same number of iterations throughout.
  searched: &nests >-
    collapse loops not perfectly nested, non-rectangular triangular loop nest GCC offload amdgcn ICE,
    break statement in offloaded loop

- case: loops/triangular
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {model: openmp, nest: triangle}
  stage: link
  diagnostic: gcc-internal-error
  mentions: at internal-fn.cc
  cause: GCC's compiler for AMD GPUs crashes on the code that finds the counters of a triangular nest.
  fix: Drop 'collapse', or run the inner loop to its greatest bound and skip the rest with 'if'.
  blame: compiler-bug
  why: OpenMP 5.0 allows the nest, and the same GCC builds it for nvptx.
  searched: *nests

- &early-exit
  case: loops/early-exit
  family: gcc
  version: ">=12 <17"
  axes: {hit: breaks}
  stage: compile
  diagnostic: compile-error
  mentions: break statement used with OpenMP for loop
  cause: A 'break' leaves a loop whose iterations are divided among threads.
  fix: Let every iteration run, and record the hit, with a 'min' reduction if there may be several.
  blame: user-mistake
  why: Neither specification lets a branch leave such a loop.
  searched: *nests
- {<<: *early-exit, family: llvm, version: ">=14 <23", mentions: statement cannot be used in OpenMP for loop}

- &concurrent
  case: loops/do-concurrent
  family: gcc
  version: ">=12 <17"
  axes: {loop: concurrent}
  stage: compile
  diagnostic: compile-error
  mentions: DO CONCURRENT
  cause: This compiler takes only a counted DO loop after a loop directive.
  fix: Write it as nested DO loops, with 'collapse' and 'private' in place of its header.
  blame: documented-limit
  why: NVHPC accepts it, but this compiler implements versions of the specifications that do not.
  references: [https://github.com/CaNS-World/CaNS/issues/71]
- {<<: *concurrent, family: llvm, version: "21"}

- case: loops/routine-level
  family: gcc
  version: ">=12 <17"
  axes: {caller: gang-vector}
  stage: compile
  diagnostic: compile-error
  mentions: uses same OpenACC parallelism as containing loop
  cause: The caller's loop and the routine both use the vector level.
  fix: Leave 'vector' off the caller's loop, or make the routine 'seq'.
  blame: user-mistake
  why: A 'routine vector' may not be called from a loop that is already divided among vector lanes.
  references:
    - https://github.com/gcc-mirror/gcc/blob/0199003d90ca69d67eed1ae4bc919cef3addad69/gcc/testsuite/c-c++-common/goacc/routine-4.c

- case: loops/statement-before-teams
  family: llvm
  version: ">=14 <23"
  axes: {statement: inside}
  stage: compile
  diagnostic: compile-error
  mentions: contains statements outside of the teams construct
  cause: &before-teams A 'target' region has another statement besides its 'teams' construct.
  fix: &move-out Move the statement before 'target', or into the 'teams' region.
  blame: user-mistake
  why: &only-teams OpenMP lets a 'target' that has 'teams' hold nothing else.
  searched: &teams >-
    OpenMP offload test assumes num_threads it requested on GPU GCC fewer threads; statements between
    target and teams; teams without distribute repeats loop

# GCC builds it without a word.
- case: loops/statement-before-teams
  family: gcc
  axes: {statement: inside}
  stage: run
  outcome: undefined
  pinned: [{outcome: works}]
  evidence: emulated
  cause: *before-teams
  fix: *move-out
  blame: user-mistake
  why: *only-teams
  searched: *teams
