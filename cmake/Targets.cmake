add_library(goanna_options INTERFACE)
target_include_directories(goanna_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(goanna_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${GOANNA_WERROR}>:-Werror>)
# GCC 12 reports overlapping and oversized copies inside std::string that cannot happen.
target_compile_options(goanna_options INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overflow>)

# SDL's flags define this, and a precompiled header serves only files that agree on it.
target_compile_definitions(goanna_options INTERFACE _REENTRANT)

# goanna_precompile(NAME libs...): goanna_NAME, a target that only precompiles cmake/NAME.h.
function(goanna_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(goanna_${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(goanna_${name} PRIVATE goanna_options fmt::fmt ${ARGN})
  target_precompile_headers(goanna_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${name}.h)
endfunction()

goanna_precompile(precompiled)
if(GOANNA_TESTS)
  goanna_precompile(precompiled_test GTest::gmock_main rapidcheck)
  target_compile_options(goanna_precompiled_test PRIVATE -O0)
endif()

# goanna_library(NAME PUBLIC libs... PRIVATE libs...): goanna_NAME from this folder's sources.
function(goanna_library name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(goanna_${name} STATIC ${sources})
  target_link_libraries(goanna_${name} PUBLIC goanna_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(goanna_${name} REUSE_FROM goanna_precompiled)
endfunction()

# goanna_optimise_lightly(TARGET): for code that is not hot, and builds a third sooner so.
function(goanna_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# goanna_test(NAME LINK libs... [SOURCES files...]): goanna_NAME_test, by default from this folder.
function(goanna_test name)
  cmake_parse_arguments(arg "" "" "LINK;SOURCES" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  set(target goanna_${name}_test)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LINK} GTest::gmock_main rapidcheck)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/test)
  target_compile_definitions(${target} PRIVATE
    GOANNA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GOANNA_BINARY_DIR="${PROJECT_BINARY_DIR}")
  # Test code is mostly templates that run once; optimising it would double the build.
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM goanna_precompiled_test)
  add_test(NAME ${name} COMMAND ${target})
endfunction()

# goanna_benchmark(NAME libs...): goanna_NAME_bench from NAME_bench.cpp.
function(goanna_benchmark name)
  add_executable(goanna_${name}_bench ${name}_bench.cpp)
  target_include_directories(goanna_${name}_bench PRIVATE ${PROJECT_SOURCE_DIR}/test)
  target_link_libraries(goanna_${name}_bench PRIVATE ${ARGN} benchmark::benchmark_main)
endfunction()
