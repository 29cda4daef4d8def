! The library passes on OpenACC::OpenACC_Fortran, whose flag is only for a link by Fortran.
#include "offcheck.fh"
integer(c_int) function solver_double(given) bind(c)
  use iso_c_binding, only: c_int
  OFFCHECK_USE
  implicit none
  integer(c_int), value :: given
  integer :: number, on_device
  number = given
  on_device = 0
  !$acc parallel num_gangs(1) copy(number, on_device)
  number = 2 * number
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  call offcheck_witness('solver', on_device)
  solver_double = number
contains
#include "offcheck_routines.fh"
end function
