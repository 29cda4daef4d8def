# What the software devices print. docs/device.md and docs/wrong-answers.md describe it.
- id: software-device-unsupported
  pattern: 'offcheck-device: unsupported: '
  sample: "offcheck-device: unsupported: wmma.load.a.sync.aligned.row.m16n16k16.f16"
  source: runtime
  means: unsupported
  cause: >-
    The program uses something that offcheck's software device does not support, or exceeds one of that
    device's own limits. This says nothing about the program or its compiler.
  fix: Run the program on a GPU.
  variants:
    - pattern: 'a cubin with no PTX'
      sample: "offcheck-device: unsupported: a cubin with no PTX for twice: compile and link under `offcheck exec --toolchain NAME`, which keeps the PTX"
      cause: The software device runs PTX, and this program holds only NVIDIA's machine code.
      fix: Build every object and library again under 'offcheck exec --toolchain NAME', which keeps the PTX.

# The runtime follows these with the driver's error, which is all that a GPU would show.
- id: software-device-fault
  pattern: 'offcheck-device: fault: '
  sample: "offcheck-device: fault: kernel main$_omp_fn$0: read of 4 bytes at a host address"
  source: runtime
  means: symptom
  broad: true
  cause: A kernel used an address that is not valid on the device, or trapped. A GPU may let the same access pass.
  fix: Build with -g for the line. Map what the kernel reads, including what its pointers point to.
  variants:
    - pattern: 'at a host address \(the host''s copy of '
      sample: "offcheck-device: fault: kernel fill$_omp_fn$0: write of 8 bytes at a host address (the host's copy of field, which is mapped) at gptr.c:6"
      cause: >-
        The data is on the device, but the kernel reached it through a pointer that still holds the address of
        the host's copy.
      fix: >-
        Name the section on the kernel's own directive, as present(p[0:n]) or map(p[0:n]). If the pointer
        is a member, map its parent first and the section after it, so that the two are attached.
    - pattern: 'at a host address \(near where the pointer '
      sample: "offcheck-device: fault: kernel k$_omp_fn$0: read of 4 bytes at a host address (near where the pointer at offset 0 of g leads) at main.f90:12"
      cause: A mapped item holds a pointer, and what that points to was not mapped.
      fix: Map the pointer's target too, as s.p[0:n] or s%p, after its parent or on the same directive.
    - pattern: 'offcheck-device: fault: .* at [^ ]+:\d+$'
      sample: "offcheck-device: fault: kernel main$_omp_fn$0: read of 4 bytes at a host address at app.c:12"
      cause: A kernel used an address that is not valid on the device, or trapped. A GPU may let the same access pass.
      fix: Map what that line reads, including what its pointers point to.

- id: software-device-deadlock
  pattern: 'offcheck-device: deadlock: '
  sample: "offcheck-device: deadlock: kernel main$_omp_fn$0: every warp waits at a barrier"
  source: runtime
  cause: No thread of the kernel can go on. On a GPU the program would hang.
  fix: Look for a barrier that only some threads reach, or a lock that is never released.

# The checks' findings. The first three also stop the program.
- id: software-device-fault-overrun
  pattern: 'offcheck-device: fault: .* out of bounds: offset .* bytes on the device'
  sample: "offcheck-device: fault: kernel main$_omp_fn$0: read of 4 bytes at an address out of bounds: offset -256 of p, which has 2048 bytes on the device at main.f90:12"
  source: runtime
  means: finding
  fatal: true
  aborts: true
  cause: >-
    A kernel went outside the section that was mapped. On a GPU, that usually reads or overwrites neighbouring
    data without any error.
  fix: >-
    Check the loop's bounds, and map all that it touches. In C and C++ a section is [start:length], and
    in Fortran (first:last).

- id: software-device-fault-stack
  pattern: 'offcheck-device: fault: .* beyond the thread''s stack'
  sample: "offcheck-device: fault: kernel main$_omp_fn$0: write of 4 bytes at an address beyond the thread's stack, which is 29328 bytes short at app.c:9"
  source: runtime
  means: finding
  fatal: true
  aborts: true
  cause: The thread's local variables need more than its stack of 128 KiB. On a GPU they overwrite those of another thread.
  fix: Make the private arrays smaller, or map one scratch array with a part for each thread.

- id: software-device-fault-copy
  pattern: 'offcheck-device: fault: copy of \d+ bytes? (?:to|from) .*host memory'
  sample: "offcheck-device: fault: copy of 4 bytes to read-only host memory, for an item of 4 bytes, at rodata.f90:5"
  source: runtime
  means: finding
  fatal: true
  aborts: true
  cause: The runtime was told to copy memory that the host has freed, or a section that is longer than its array.
  fix: Unmap data before it is freed, and check the section's length.
  variants:
    - pattern: 'to read-only host memory'
      sample: "offcheck-device: fault: copy of 4 bytes to read-only host memory"
      cause: A constant was mapped in both directions, often by default, so the runtime copied it back.
      fix: Map it only to the device, with copyin or map(to:), or make it firstprivate.

- id: software-device-unwritten
  pattern: 'offcheck-device: unwritten: '
  sample: "offcheck-device: unwritten: kernel main$_omp_fn$0: a value in total is used at main.c:8, but nothing has copied it to the device or written it there"
  source: runtime
  means: finding
  cause: >-
    A kernel computed with device memory that was allocated but never given a value. On a GPU, such memory
    often holds zeros, or values from the last run.
  fix: >-
    If the kernel needs the host's values, map the item with to or tofrom (copyin or copy), or update
    it on the device first. Otherwise give every element a value before it is read.

- id: software-device-race
  pattern: 'offcheck-device: race: '
  sample: "offcheck-device: race: kernel main$_omp_fn$0: two threads use total with nothing to order them: a read at main.c:13, and a write at main.c:12"
  source: runtime
  means: finding
  cause: Two parallel iterations use the same memory, and at least one writes it. On a GPU the result can change from run to run.
  fix: >-
    Make a temporary private. Give a sum or a maximum a reduction, or make its update atomic. If one
    iteration needs another's result, keep that loop sequential, or write to a second array.
  variants:
    - pattern: 'in the code that the compiler made for'
      sample: "offcheck-device: race: kernel k: two threads use last with nothing to order them, in the code that the compiler made for a directive: a write at a.c:3, and a write at a.c:3"
      cause: >-
        Both accesses are in code that the compiler generated for a clause, such as lastprivate or reduction.
        If the clauses are right, the compiler is at fault, and the result can be wrong on a GPU too.
      fix: Check the directive's clauses. Then try another compiler, or do that clause's work by hand.

- id: software-device-missing-wait
  pattern: 'offcheck-device: missing wait: '
  sample: "offcheck-device: missing wait: copy to the host of a at main.c:9, while an asynchronous kernel at main.c:6 may still be writing it"
  source: runtime
  means: finding
  cause: Data was used while asynchronous work on it had not been waited for. Which comes first depends on the runtime and on timing.
  fix: Add a wait directive or clause for that queue, or put both on the same queue.

- id: software-device-hint
  pattern: 'offcheck-device: hint: \S'
  sample: "offcheck-device: hint: results in a were never used or copied back to the host; it was mapped at main.c:5"
  source: runtime
  means: hint
  cause: The device's results may have been lost, as the item was unmapped with no copy to the host.
  fix: If the host needs them, map the item with from or tofrom (copyout or copy), or update it on the host.
  variants:
    - pattern: 'the host has changed it since'
      sample: "offcheck-device: hint: kernel k$_omp_fn$0: a value in c is read at main.c:18, but the host has changed it since it was copied"
      cause: The kernel may have read an old copy. An item that is already present is not copied again.
      fix: After the host changes it, add 'target update to' or 'update device'.
    - pattern: 'over values that the host has changed'
      sample: "offcheck-device: hint: copy to the host of a at main.c:5, over values that the host has changed since they were copied"
      cause: >-
        The host wrote to its copy while the item was mapped, and those changes were lost when the device's
        older values were copied back.
      fix: Do that work in a kernel, or add 'target update to' or 'update device' after it.
    - pattern: 'that nothing has written'
      sample: "offcheck-device: hint: copy to the host of q at main.c:13, with 64 bytes that nothing has written"
      cause: The kernels wrote only part of an item that was copied back whole, which may have overwritten the host's values.
      fix: Map it with tofrom or copy, or copy back only the part that is written.
    - pattern: 'with nothing to order them'
      sample: "offcheck-device: hint: kernel k$_omp_fn$0: two simd lanes use s with nothing to order them: a write at a.c:7, and a write at a.c:7"
      cause: This may be a race. It is not one if both accesses are atomic, or if safelen keeps the lanes apart.
      fix: Make a temporary private, give a sum a reduction, or keep a loop with a dependence sequential.
    - pattern: 'the asynchronous copy to the '
      sample: "offcheck-device: hint: the asynchronous copy to the host of a at wait.c:8 was never waited for, so the host has its old values"
      cause: The host may have read its copy before an asynchronous update arrived.
      fix: Wait for that queue before the host uses the data.

- id: software-device-note
  pattern: 'offcheck-device: (?:note: |hint:   )'
  sample: "offcheck-device: note:   main.c:8: total[i] += step[i];"
  source: runtime
  means: note
