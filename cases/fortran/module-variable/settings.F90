! A device routine can read a module variable only if a directive gives it a copy on the device.
module settings
  implicit none
  integer :: gain = 2
#ifdef DECLARED
  !$omp declare target(gain)
  !$acc declare copyin(gain)
#endif
contains
  integer function amplified(number)
    !$omp declare target
    !$acc routine seq
    integer, value :: number
    amplified = gain * number
  end function
end module
