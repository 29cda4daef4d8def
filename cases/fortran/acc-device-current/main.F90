! Which device types the openacc module names is up to the compiler. gfortran lacks this one.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: number, on_device
  print *, 'devices:', acc_get_num_devices(CONSTANT)
  number = 21
  !$acc parallel num_gangs(1) copy(number) copyout(on_device)
  number = 2 * number
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
