! The kernel passes an object of a plain type; see shapes.F90.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  use shapes
  implicit none
  integer :: answer, on_device
  answer = 21
  !$omp target map(tofrom: answer, on_device)
  answer = two_sides(square(answer))
  on_device = OFFCHECK_ON_DEVICE()
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(answer, 42)
contains
#include "offcheck_routines.fh"
end program
