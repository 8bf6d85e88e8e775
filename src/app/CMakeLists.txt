add_subdirectory(world)
