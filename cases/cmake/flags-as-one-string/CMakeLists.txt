# CMAKE_C_FLAGS and OpenMP_C_FLAGS are strings. A target's options are a list, of one word each.
cmake_minimum_required(VERSION 3.18)
project(flags_as_one_string LANGUAGES C)
find_package(OpenMP REQUIRED)
file(READ offload.flags flags)
if($ENV{SPLIT})
  set(flags "SHELL:${flags}")
endif()

add_executable(app main.c)
target_include_directories(app PRIVATE $ENV{SUPPORT})
target_link_libraries(app PRIVATE OpenMP::OpenMP_C)
target_compile_options(app PRIVATE "${flags}")
target_link_options(app PRIVATE "${flags}")
