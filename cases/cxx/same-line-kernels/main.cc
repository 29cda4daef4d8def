/* A kernel is named after its file, function and line, so these two get one name. */
#include "offcheck.h"

static int total, on_device;

static void add_steps()
{
#define STEP 40
#include "step.h"
    offcheck_witness("first", on_device);
#ifdef SPLIT
}

static void add_more()
{
#endif
#undef STEP
#define STEP 2
#include "step.h"
    offcheck_witness("second", on_device);
}

int main()
{
    add_steps();
#ifdef SPLIT
    add_more();
#endif
    return offcheck_expect(total, 42);
}
