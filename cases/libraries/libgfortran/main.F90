! STOP, an integer power and a bounds check are all calls to libgfortran, which the device's link
! gets by itself only from GCC 14 on.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: answer, on_device
  integer :: factors(32)
  factors = 2
  answer = 21
  !$omp target map(tofrom: answer, on_device)
#if defined(WITH_STOP)
  if (answer < 0) stop 3
#elif defined(WITH_POWER)
  answer = answer**(answer - 20)
#endif
  answer = answer * factors(answer)
  on_device = OFFCHECK_ON_DEVICE()
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(answer, 42)
contains
#include "offcheck_routines.fh"
end program
