! Its COMMON block makes the linker look into an archive member that it then leaves out.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: seed
  common /state/ seed
  integer :: number, on_device
  seed = 21
  number = seed
  on_device = 0
  !$omp target map(tofrom: number, on_device)
  !$acc parallel num_gangs(1) copy(number, on_device)
  number = 2 * number
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end parallel
  !$omp end target
  call offcheck_witness('main', on_device)
  call offcheck_expect(number, 42)
contains
#include "offcheck_routines.fh"
end program
