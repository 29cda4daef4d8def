/* Marked for the device, as it should be. */
#pragma omp declare target
int device_halve(int value)
{
    return value >> 1;
}
#pragma omp end declare target
