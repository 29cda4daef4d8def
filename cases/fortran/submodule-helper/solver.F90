! The parent is compiled first, and cannot know that a submodule will want its helper on the device.
module solver
  implicit none
  interface
    module subroutine double(number)
      !$omp declare target
      !$acc routine seq
      integer, intent(inout) :: number
    end subroutine
  end interface
#ifdef IN_PARENT
contains
  integer function factor()
#ifdef MARKED
    !$omp declare target
    !$acc routine seq
#endif
    factor = 2
  end function
#endif
end module
