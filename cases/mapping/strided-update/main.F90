! A row of a Fortran matrix has gaps, as a column does in C.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: matrix(4, 4) = 0, number, on_device
  !$omp target enter data map(to: matrix)
  matrix(1, 3) = 42
  !$omp target update to(matrix(1:1, :))
  !$omp target map(from: number, on_device)
  number = matrix(1, 3)
  on_device = OFFCHECK_ON_DEVICE()
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
