/* In a shared library this device code is linked on its own, so no outside kernel can call it. */
#pragma omp declare target
#pragma acc routine seq
int halve(int value)
{
    return value / 2;
}
#pragma omp end declare target
