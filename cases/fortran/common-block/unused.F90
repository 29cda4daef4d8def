! Never called. The device image may still get its kernel, and so outgrow the host's table.
subroutine unused
  implicit none
  integer :: seed, number
  common /state/ seed
  number = seed
  !$omp target map(tofrom: number)
  !$acc parallel num_gangs(1) copy(number)
  number = number + 1
  !$acc end parallel
  !$omp end target
  seed = number
end subroutine
