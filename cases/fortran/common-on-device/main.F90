! A COMMON block goes to the device whole, by its own name. One member cannot go alone.
#include "offcheck.fh"
module legacy
  implicit none
  integer :: gain, offset
  common /state/ gain, offset
#ifdef DECLARED
  !$omp declare target(DECLARED)
  !$acc declare create(DECLARED)
#endif
contains
  integer function amplified(number)
    !$omp declare target
    !$acc routine seq
    integer, value :: number
    amplified = gain * number
  end function
end module

program main
  OFFCHECK_USE
  use legacy
  implicit none
  integer :: number, on_device
  gain = 2
  !$omp target update to(gain)
  !$acc update device(gain)
  !$omp target map(from: number, on_device)
  !$acc parallel num_gangs(1) copyout(number, on_device)
  number = amplified(21)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
