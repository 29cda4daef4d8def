/* One C++ file makes CMake link with the C++ compiler. */
extern "C" int solver_double(int value);

int main()
{
    return solver_double(21) != 42;
}
