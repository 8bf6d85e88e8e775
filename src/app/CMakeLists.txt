add_subdirectory(world)
add_subdirectory(goanna)
add_subdirectory(model)
