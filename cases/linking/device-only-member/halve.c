/* Where the host's link chooses the members, this one's device code is left behind. */
#pragma omp declare target
#pragma acc routine seq
int device_halve(int value)
{
    return value >> 1;
}
#pragma omp end declare target
