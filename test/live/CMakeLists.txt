# Debian's own Python is the one that has numpy.
set(GOANNA_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with numpy and Pillow")

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
  string(REGEX REPLACE "^test_(.*)\\.py$" "live_\\1" name ${module})
  add_test(NAME ${name} COMMAND ${GOANNA_PYTHON} -B -m unittest -v ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT GOANNA_BINARIES=${PROJECT_BINARY_DIR} LABELS live TIMEOUT 900)
endforeach()
