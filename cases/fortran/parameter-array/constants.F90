! A PARAMETER needs no directive, but an array that is indexed at run time needs storage.
module constants
  implicit none
  integer, parameter :: weights(3) = [7, 42, 9]
end module
