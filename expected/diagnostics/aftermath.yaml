# Lines that follow a failure, and say only which step it ended.

- id: omptarget-step-failed
  pattern: 'omptarget error: (?:Call to \w+ (?:via \w+ for custom mapper )?(?:failed|returned)|Failed to process data |Copying (?:data|device pointer|data pointer) .*failed|Executing target region abort target|Deallocating data from device failed|Restoring shadow|Failed to (?:init|load|synchronize|pack|process|allocate|release|copy)|Unable to init|Could not load)'
  sample: "Libomptarget error: Call to targetDataEnd failed, abort target."
  source: runtime
  means: symptom
  cause: A step of a target construct failed on the device, and the log does not say why.
  fix: Run again with LIBOMPTARGET_DEBUG=1 and LIBOMPTARGET_INFO=-1 to see the driver's own error.
  variants:
    - pattern: 'Executing target region'
      cause: The kernel failed to launch or to run on the device, and the log does not say why.
      fix: Run again with LIBOMPTARGET_DEBUG=1 to see the driver's own error.
    - pattern: 'returned null pointer'
      cause: Data could not be mapped. The device has no memory left, or the range is not valid or overlaps one that is mapped.
      fix: Build with -g, and run with LIBOMPTARGET_INFO=-1 to see the variable and its size.

- id: omptarget-images-failed
  pattern: 'omptarget fatal error \d+: .*[Ff]ailed to load images on device'
  sample: "omptarget fatal error 0: Failed to load images on device '0'"
  source: runtime
  means: symptom
  aborts: true
  cause: libomptarget could not load the program's device code, and the log does not say why.
  fix: Run 'offcheck inspect' on the program, and run it again with LIBOMPTARGET_DEBUG=1.

# libgomp prints the error of the driver first. It then exits, and cannot put the device away.
- id: gomp-device-step-failed
  pattern:
    - 'libgomp: (?:device (?:initi|fin)alization failed|cuModuleGetFunction \(__do_global_dtors__entry\) error: |cu(?:MemFree|ModuleUnload|CtxDestroy|StreamDestroy)\w* error: (?:unspecified launch failure|unknown cuda error))'
    - '^device finalization failed$'
  sample: "libgomp: device finalization failed"
  source: runtime
  means: symptom
  cause: libgomp could not start or release the device, and the log does not say why.
  fix: Look for an earlier error, or run again with GOMP_DEBUG=1 to see the step that fails.
