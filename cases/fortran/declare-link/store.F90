! With 'link' the device holds only a pointer to the array. No file defines that pointer.
module store
  implicit none
  integer :: table(4)
  !$omp declare target CLAUSE(table)
end module
