/* This file is compiled with the offload flags, yet only what is marked reaches the device. */
int halve(int value);

#ifdef MARKED
#pragma omp declare target(halve)
#pragma acc routine(halve) seq
#endif

int halve(int value)
{
    return value / 2;
}
