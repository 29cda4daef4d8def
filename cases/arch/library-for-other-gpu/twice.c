/* clang fixes the architecture as it compiles, so this object serves only the GPUs named then. */
#pragma omp declare target
int twice(int value)
{
    return 2 * value;
}
#pragma omp end declare target
