! -Ofast implies -fstack-arrays, which moves the automatic array from the heap to the stack.
#include "offcheck.fh"
module work
contains
  integer function twice(count)
    !$acc routine seq
    integer, value :: count
    integer, volatile :: scratch(count)
    scratch(count) = count
    twice = count + scratch(count)
  end function
end module

program main
  OFFCHECK_USE
  use work
  implicit none
  integer :: answer, on_device
  answer = 21
  !$acc serial copy(answer, on_device)
  answer = twice(answer)
  on_device = OFFCHECK_ON_DEVICE()
  !$acc end serial
  call offcheck_witness('main', on_device)
  call offcheck_expect(answer, 42)
contains
#include "offcheck_routines.fh"
end program
