# Porting mistakes that give a wrong number and no message. No entry was seen on a GPU. Only the
# software devices' results are pinned: on the host plugin a race ends differently from run to run.

- case: mistakes/input-not-copied
  axes: {direction: only-back}
  stage: run
  outcome: undefined
  pinned: [{diagnostic: software-device-unwritten, then: wrong-result}]
  evidence: emulated
  cause: The kernel reads the array, but its clause copies nothing to the device.
  fix: Map it with tofrom or copy.
  blame: user-mistake
  why: The device's copy of an item that is mapped 'from' starts with undefined values.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/138]

# The next two are valid programs. They work wherever the device shares the host's memory.
- &result-not-copied
  case: mistakes/result-not-copied
  device: host
  axes: {direction: only-there}
  stage: run
  outcome: wrong-result
  cause: The kernel's results stayed on the device, since its clause copies nothing back.
  fix: Map the array with tofrom or copy, or update it on the host before it is unmapped.
  blame: user-mistake
  why: The specifications copy nothing back for 'to' or 'copyin'.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/796]
- {<<: *result-not-copied, device: [nvptx, amdgcn], needs_device: true, evidence: emulated}

- &missing-update
  case: mistakes/missing-update
  device: host
  axes: {update: left-out}
  stage: run
  outcome: wrong-result
  cause: The array was already present, so the kernel's clause did not copy the host's new values.
  fix: After the host changes it, add 'target update to' or 'acc update device'.
  blame: user-mistake
  why: By the specifications, a map of data that is already present copies nothing.
  references: [https://github.com/lanl/bml/issues/612]
- {<<: *missing-update, device: [nvptx, amdgcn], needs_device: true, evidence: emulated}

- case: mistakes/short-section
  axes: {length: one-short}
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, diagnostic: software-device-fault-overrun, also: [cuda-illegal-address]}
    - {family: gcc, diagnostic: software-device-fault-overrun, also: [amdgpu-memory-fault]}
    - {version: "19", diagnostic: software-device-fault-overrun, also: [amdgpu-memory-fault]}
  evidence: emulated
  cause: The kernel reads one element more than was mapped.
  fix: In C and C++, write a section as [start:length], and cover all that the kernel touches.
  blame: user-mistake
  why: A kernel may use only the part of an array that is on the device.
  references:
    - https://github.com/RWTH-HPC/DRACC/blob/1cefa3b89bf524d44510a13e8fde213d1ae9d897/OpenACC/DRACC_OACC_012_MxV_Partially_Missing_Enter_Data_yes.c

- &race
  case: mistakes/missing-private
  axes: {scratch: shared}
  stage: run
  outcome: undefined
  pinned: [{diagnostic: software-device-race, then: wrong-result}]
  evidence: emulated
  cause: All threads write to the one copy of the scratch array.
  fix: Name it in a 'private' clause, or declare it inside the loop.
  blame: user-mistake
  why: A program with a data race has no defined result.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/26]

- <<: *race
  case: mistakes/missing-reduction
  axes: {clause: left-out}
  cause: The threads add to the same variable at once, and so lose each other's sums.
  fix: Add reduction(+:sum) to the loop's directive.
  references: [https://github.com/NVIDIA-OpenACC-Course/nvidia-openacc-course-sources/pull/3]

- case: mistakes/loop-dependence
  axes: {result: in-place}
  stage: run
  outcome: undefined
  pinned: [{diagnostic: software-device-race, then: wrong-result}]
  evidence: emulated
  cause: Each iteration reads an element that the next one writes, and they run in no order.
  fix: Write the results to a second array, or keep the loop sequential.
  blame: user-mistake
  why: The directive asserts that the iterations are independent, and they are not.
  searched: common OpenACC OpenMP offload mistakes missing private reduction update wait copyout wrong results race

# On AMD GPUs libgomp runs each queue on a host thread, so the result depends on timing.
- case: mistakes/missing-wait
  axes: {wait: left-out}
  needs_device: true
  stage: run
  outcome: undefined
  pinned: [{device: nvptx, diagnostic: software-device-missing-wait, then: wrong-result}]
  evidence: emulated
  cause: The update does not wait for the kernel, and may copy the array before it is written.
  fix: Put 'acc wait(1)' before the update, or give the update a 'wait(1)' clause.
  blame: user-mistake
  why: OpenACC orders work on a queue only with that queue's own work, and with a wait for it.
  references: [https://github.com/OpenACCUserGroup/OpenACCV-V/issues/39]

- case: mistakes/loop-not-shared
  axes: {loop: repeated}
  stage: run
  outcome: undefined
  pinned: [{diagnostic: software-device-race, then: wrong-result}]
  evidence: emulated
  cause: Every team or gang runs the whole loop, so each element is updated several times at once.
  fix: Put 'distribute' or 'acc loop' on the loop.
  blame: user-mistake
  why: The code of a 'teams' or 'parallel' region is run by each team, and their writes race.
  searched: >-
    OpenMP offload test assumes num_threads it requested on GPU GCC fewer threads; statements between
    target and teams; teams without distribute repeats loop

- <<: *race
  case: mistakes/two-loops-one-region
  axes: {regions: one}
  cause: A team starts the second loop while others are still in the first.
  fix: Give each loop a region of its own, and keep the data on the device between them.
  references:
    - https://github.com/RWTH-HPC/DRACC/blob/1cefa3b89bf524d44510a13e8fde213d1ae9d897/OpenACC/DRACC_OACC_022_Vector_add_Mult_no_Barrier_Inter_yes.c

- case: mistakes/partly-written
  axes: {direction: only-back}
  stage: run
  outcome: undefined
  pinned: [{outcome: wrong-result}]
  evidence: emulated
  cause: The elements that the kernel did not write were copied back too, over the host's values.
  fix: Map the array with tofrom or copy, or copy back only the section that is written.
  blame: user-mistake
  why: The device's copy of an item that is mapped 'from' starts with undefined values.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/672]

- &host-write-lost
  case: mistakes/host-write-lost
  device: host
  axes: {loop: inside-region}
  stage: run
  outcome: wrong-result
  cause: >-
    The host wrote to its own copy inside the data region. At the region's end, the device's copy was copied
    back over it.
  fix: Run that loop on the device too, move it after the region, or update the device after it.
  blame: user-mistake
  why: The end of a region with tofrom or copy takes all of the device's values.
  references: [https://github.com/ParRes/Kernels/issues/410]
- {<<: *host-write-lost, device: [nvptx, amdgcn], needs_device: true, evidence: emulated}
