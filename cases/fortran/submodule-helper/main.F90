! The routine that the kernel calls is marked as it should be. What that routine calls may not be.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  use solver, only: double
  implicit none
  integer :: number, on_device
  number = 21
  !$omp target map(tofrom: number) map(from: on_device)
  !$acc parallel num_gangs(1) copy(number) copyout(on_device)
  call double(number)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
