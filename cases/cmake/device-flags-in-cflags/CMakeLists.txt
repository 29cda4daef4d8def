# project() tries the compiler with CMAKE_C_FLAGS alone, before FindOpenMP has added anything.
cmake_minimum_required(VERSION 3.18)
file(READ offload.flags CMAKE_C_FLAGS)
if(NOT $ENV{WITH_FOPENMP})
  string(REPLACE "-fopenmp " "" CMAKE_C_FLAGS "${CMAKE_C_FLAGS}")
endif()
project(device_flags_in_cflags LANGUAGES C)
find_package(OpenMP REQUIRED)

add_executable(app main.c)
target_include_directories(app PRIVATE $ENV{SUPPORT})
target_link_libraries(app PRIVATE OpenMP::OpenMP_C)
target_link_options(app PRIVATE -fopenmp)
