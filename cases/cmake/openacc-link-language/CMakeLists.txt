# Each of FindOpenACC's targets gives its link flag only where its own language does the link.
cmake_minimum_required(VERSION 3.18)
project(openacc_link_language LANGUAGES CXX Fortran)
find_package(OpenACC REQUIRED)

# The flags that choose the device go everywhere; the one for OpenACC is left to the targets.
file(READ offload.flags flags)
separate_arguments(device UNIX_COMMAND "${flags}")
list(REMOVE_ITEM device ${OpenACC_Fortran_FLAGS})
add_compile_options(${device})
add_link_options(${device})

add_library(solver STATIC solver.F90)
target_include_directories(solver PRIVATE $ENV{SUPPORT})
target_link_libraries(solver PUBLIC OpenACC::OpenACC_Fortran)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE solver $ENV{PROGRAM_LINKS})
