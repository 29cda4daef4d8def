! OpenMP 5.0 can map allocatable components. gfortran refuses any part of a type that has one.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  type :: mesh
    integer, ATTRIBUTE :: cells(:)
  end type
  type(mesh) :: grid
  integer :: on_device
  allocate (grid%cells(4), source=21)
  !$omp target map(tofrom: grid%cells) map(from: on_device)
  !$acc parallel num_gangs(1) copy(grid%cells) copyout(on_device)
  grid%cells(1) = 2 * grid%cells(1)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(grid%cells(1), 42)
contains
#include "offcheck_routines.fh"
end program
