/* Every source is compiled with -fPIC, so a text relocation can only be the compiler's own. */
#include "offcheck.h"

int solver_double(int value);

int main(void)
{
    return offcheck_expect(solver_double(21), 42);
}
