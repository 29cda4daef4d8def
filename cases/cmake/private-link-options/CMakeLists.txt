# An object or static library passes on its PRIVATE libraries, but not its PRIVATE link options.
cmake_minimum_required(VERSION 3.18)
project(private_link_options LANGUAGES C)
find_package(OpenMP REQUIRED)
file(READ offload.flags flags)
separate_arguments(offload UNIX_COMMAND "${flags}")
include_directories($ENV{SUPPORT})

add_library(solver OBJECT solver.c)
target_link_libraries(solver PRIVATE OpenMP::OpenMP_C)
target_compile_options(solver PRIVATE ${offload})
target_link_options(solver $ENV{SCOPE} ${offload})

add_executable(app main.c)
target_link_libraries(app PRIVATE solver)
