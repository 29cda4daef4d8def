/* libomp starts by asking dlsym for ompt_start_tool, and expects that there may be none. */
#include "offcheck.h"

int main(void)
{
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 21; i++)
        sum += 2;
    return offcheck_expect(sum, 42);
}
