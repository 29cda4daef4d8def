/* The program knows nothing of offload, yet its link is the one that must make the image. */
#include "offcheck.h"

int solver_double(int value);

int main(void)
{
    return offcheck_expect(solver_double(21), 42);
}
