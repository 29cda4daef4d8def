/* A shared library has a closed device image: no other file's kernel can call into it. */
#pragma omp declare target
#pragma acc routine seq
int halve(int value)
{
    return value / 2;
}
#pragma omp end declare target
