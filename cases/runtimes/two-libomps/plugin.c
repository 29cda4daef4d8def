/* Its first parallel region starts whichever libomp it was linked to. */
int plugin_sum(void)
{
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 21; i++)
        sum++;
    return sum;
}
