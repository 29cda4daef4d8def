# The group called "signal" tells offcheck that an exit status such as 139 stands for a signal.
# Open MPI 5 may wrap its line before "signal".
- id: mpi-rank-signal
  pattern: '(?:exited on |^(?=.*\)\.$))signal (?<signal>\d+) \('
  sample: mpirun noticed that process rank 0 with PID 0 on node n1 exited on signal 11 (Segmentation fault).
  source: launcher
  means: symptom
  cause: &signal-cause A rank was ended by a signal.
  fix: &signal-fix >-
    Run the program without the launcher, and compare. The launcher may give ranks other libraries or
    environment variables.

- id: mpich-rank-signal
  pattern: 'YOUR APPLICATION TERMINATED WITH THE EXIT STRING: .*\(signal (?<signal>\d+)\)'
  sample: "YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Segmentation fault (signal 11)"
  source: launcher
  means: symptom
  cause: *signal-cause
  fix: *signal-fix

# srun gives the signal's name, and no number.
- id: srun-rank-signal
  pattern: 'srun: error: \S+ tasks? [\d,-]+: (?:Segmentation fault|Aborted|Bus error|Illegal instruction|Floating point exception|Killed)'
  sample: "srun: error: n1: task 0: Segmentation fault"
  source: launcher
  means: symptom
  cause: *signal-cause
  fix: *signal-fix

- id: launcher-no-program
  pattern: 'was unable to launch the specified application as it|was unable to find the specified executable file|execvp error on file |error: execve\(\): '
  sample: mpirun was unable to launch the specified application as it could not access
  source: launcher
  cause: The launcher cannot find or execute the program on a rank's node.
  fix: >-
    Give its full path, on a file system that every node has. A mistyped option of the launcher may
    also be taken for the program.

- id: launcher-too-few-slots
  pattern: 'There are not enough slots available in the system|More processors requested than permitted'
  sample: There are not enough slots available in the system to satisfy the 9
  source: launcher
  cause: More ranks were asked for than the node has cores, or than the job was given.
  fix: Start fewer ranks or ask for more tasks. Open MPI's --oversubscribe lets ranks share cores.
  variants:
    - pattern: 'More processors'
      sample: "srun: error: Unable to create step for job 5: More processors requested than permitted"
      cause: This srun asks for more tasks or CPUs than its job was given.
      fix: Raise --ntasks or --cpus-per-task for the job, or add --overcommit to srun.

- id: launcher-as-root
  pattern: 'has detected an attempt to run as root'
  sample: prterun has detected an attempt to run as root.
  source: launcher
  cause: Open MPI refuses to start as root, which is the usual user in a container.
  fix: Run as another user, or give --allow-run-as-root.

- id: launcher-unknown-option
  pattern: 'mpirun: Error: unknown option |mpiexec: Error: unknown option |An unrecognized option was included on the |match_arg \(.*unrecognized argument '
  sample: "[mpiexec@n1] match_arg (lib/utils/args.c:166): unrecognized argument oversubscribe"
  source: launcher
  cause: This launcher lacks the option. Open MPI 4, Open MPI 5 and MPICH each have their own.
  fix: Use 'mpirun --version' to see whether the first on PATH is the one that you mean.

- id: srun-without-pmi
  pattern: 'The application appears to have been direct launched using'
  sample: The application appears to have been direct launched using "srun",
  source: launcher
  cause: >-
    srun started an Open MPI program without a process management interface (PMI), which it needs to find the
    other ranks.
  fix: Give srun --mpi=pmix if 'srun --mpi=list' has it, or start the program with mpirun in the job.

- id: mpi-no-finalize
  pattern: 'exiting improperly\. There are three reasons'
  sample: "node n1 exiting improperly. There are three reasons this could occur:"
  source: launcher
  means: symptom
  cause: A rank left without MPI_Finalize, as it does when an offload runtime meets a fatal error.
  fix: Look for that rank's own message further up.
