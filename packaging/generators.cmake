# CPack reads this for each format. The zips are the mods and the game; the others, the program.
if(CPACK_GENERATOR STREQUAL ZIP)
  list(REMOVE_ITEM CPACK_COMPONENTS_ALL program)
  set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
endif()
