/* The loader gives the host one gain. On the device, each image that links this has its own. */
#pragma omp declare target
int gain = 1;
#pragma omp end declare target
