! The compiler does not know how long cells(*) is, so a clause has to give its bounds.
#include "offcheck.fh"
program main
  OFFCHECK_USE
  implicit none
  integer :: numbers(4) = 21
  call double_last(numbers, 4)
  call offcheck_expect(numbers(4), 42)
contains
  subroutine double_last(cells, count)
    integer :: cells(*), count, on_device
    on_device = 0
    !$omp target map(tofrom: NAMED on_device)
    !$acc parallel num_gangs(1) copy(NAMED on_device)
    cells(count) = 2 * cells(count)
    on_device = OFFCHECK_ON_DEVICE()
    !$acc end parallel
    !$omp end target
    call offcheck_witness('double_last', on_device)
  end subroutine
#include "offcheck_routines.fh"
end program
