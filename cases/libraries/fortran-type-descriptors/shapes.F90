! SELECT TYPE compares descriptors that the compiler makes, and no directive can name those.
module shapes
  implicit none
  type :: square
    integer :: side
  end type
contains
  integer function two_sides(shape)
    !$omp declare target
#ifdef POLYMORPHIC
    class(square), intent(in) :: shape
    two_sides = 0
    select type (shape)
    type is (square)
      two_sides = 2 * shape%side
    end select
#else
    type(square), intent(in) :: shape
    two_sides = 2 * shape%side
#endif
  end function
end module
