! The routine reaches the array through the pointer that the module's file should have defined.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  use store, only: table
  implicit none
  integer :: number, on_device
  table = 42
  !$omp target map(always, to: table) map(from: number, on_device)
  number = first()
  on_device = OFFCHECK_ON_DEVICE()
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
  integer function first()
    !$omp declare target
    first = table(1)
  end function
#include "offcheck_routines.fh"
end program
