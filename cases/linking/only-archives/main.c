/* This is compiled for the host only, so no object on the link line has any device code. */
#include "offcheck.h"

int solver_double(int value);

int main(void)
{
    return offcheck_expect(solver_double(21), 42);
}
