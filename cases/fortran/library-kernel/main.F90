! The program's own kernel comes first, so that the library's fails on a device that works.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  use solver, only: twice
  implicit none
  integer :: number, on_device
  number = 20
  on_device = 0
  !$omp target map(tofrom: number, on_device)
  !$acc parallel num_gangs(1) copy(number, on_device)
  number = number + 1
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(twice(number), 42)
contains
#include "offcheck_routines.fh"
end program
