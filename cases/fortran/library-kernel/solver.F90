! If the link makes no device image for this kernel, nothing says so until it is called on a GPU.
#include "offcheck.fh"
module solver
  OFFCHECK_USE
  implicit none
  private
  public :: twice
contains
  integer function twice(given)
    integer, intent(in) :: given
    integer :: number, on_device
    number = given
    on_device = 0
    !$omp target map(tofrom: number, on_device)
    !$acc parallel num_gangs(1) copy(number, on_device)
    number = 2 * number
    on_device = OFFCHECK_ON_DEVICE()
    !$acc end parallel
    !$omp end target
    call offcheck_witness('solver', on_device)
    twice = number
  end function
#include "offcheck_routines.fh"
end module
