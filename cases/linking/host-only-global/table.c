/* Without offload flags the directive is ignored, and only the host gets this variable. */
#pragma omp declare target
int table_size = 42;
#pragma omp end declare target
