! The kernel reaches the module's variable only through the module's routine.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  use settings, only: amplified
  implicit none
  integer :: number, on_device
  number = 21
  on_device = 0
  !$omp target map(tofrom: number, on_device)
  !$acc parallel num_gangs(1) copy(number, on_device)
  number = amplified(number)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
