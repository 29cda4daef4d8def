#pragma omp target map(tofrom : total, on_device)
{
    total += STEP;
    on_device = OFFCHECK_ON_DEVICE();
}
