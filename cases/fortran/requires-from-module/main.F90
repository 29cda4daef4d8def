! In Fortran a requirement holds for one program unit, not for the file. Each unit with a kernel
! has to repeat it, or use a module that has it.
#include "offcheck.fh"
module solver
  OFFCHECK_USE
  implicit none
contains
  subroutine double(number, on_device)
    integer :: number, on_device
    !$omp target map(tofrom: number) map(from: on_device)
    number = 2 * number
    on_device = OFFCHECK_ON_DEVICE()
    !$omp end target
  end subroutine
end module

program main
  use solver
  implicit none
#ifdef IN_PROGRAM
  !$omp requires unified_address
#endif
  integer :: number, on_device
  !$omp target map(from: number, on_device)
  number = 21
  on_device = OFFCHECK_ON_DEVICE()
  !$omp end target
  call offcheck_witness('main', on_device)
  call double(number, on_device)
  call offcheck_witness('double', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
