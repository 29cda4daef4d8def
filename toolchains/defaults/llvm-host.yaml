# Older host plugins, such as LLVM 14's, do not print their launches. libomptarget prints that it enters a kernel once it
# has a device for it, and aborts if the launch then fails. Newer versions drop the "Lib", and only their plugin's line counts.
trace_env: {LIBOMPTARGET_INFO: "17"}
trace_line: 'device \d+ info: Launching kernel|Libomptarget device \d+ info: Entering OpenMP kernel'
