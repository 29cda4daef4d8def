# OpenMP::OpenMP_C gives the compiler -fopenmp, but the linker only the runtime library.
cmake_minimum_required(VERSION 3.18)
project(imported_target LANGUAGES C)
find_package(OpenMP REQUIRED)
file(READ offload.flags flags)
separate_arguments(offload UNIX_COMMAND "${flags}")

add_executable(app main.c)
target_include_directories(app PRIVATE $ENV{SUPPORT})
target_link_libraries(app PRIVATE OpenMP::OpenMP_C)
target_compile_options(app PRIVATE ${offload})
if($ENV{LINK_OPTIONS})
  target_link_options(app PRIVATE ${offload})
endif()
