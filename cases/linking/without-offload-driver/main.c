/* The program has no kernel of its own, so it is easily linked without the offload flags. */
#include "offcheck.h"

int solver_double(int value);

int main(void)
{
    return offcheck_expect(solver_double(21), 42);
}
