add_subdirectory(world)
add_subdirectory(goanna)
