! The module's constant is stored in the module's own file, which gives the device no copy.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: number, on_device
  number = 2
  !$omp target map(tofrom: number) map(from: on_device)
  !$acc parallel num_gangs(1) copy(number) copyout(on_device)
  number = weight(number)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
  integer function weight(place)
#ifdef FROM_MODULE
    use constants, only: weights
#else
    integer, parameter :: weights(3) = [7, 42, 9]
#endif
    !$omp declare target
    !$acc routine seq
    integer, value :: place
    weight = weights(place)
  end function
#include "offcheck_routines.fh"
end program
