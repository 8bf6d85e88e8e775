cmake_minimum_required(VERSION 3.25)
project(goanna VERSION 0.1.0 LANGUAGES C CXX)

option(GOANNA_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# Programs in the build tree find their data through these links, and so hold no path of it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/goanna)
foreach(folder builtin games mods)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/goanna/${folder}
    SYMBOLIC)
endforeach()

set(folders base net world media bake mesh far render ui audio launcher client app)
foreach(folder IN LISTS folders)
  add_subdirectory(src/${folder})
endforeach()

if(GOANNA_TESTS)
  enable_testing()
  foreach(folder IN LISTS folders ITEMS live)
    if(EXISTS ${PROJECT_SOURCE_DIR}/test/${folder}/CMakeLists.txt)
      add_subdirectory(test/${folder})
    endif()
  endforeach()
  add_subdirectory(tools/bench)
endif()
