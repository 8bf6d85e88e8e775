# The folders are fixed, as the programs find their data relative to themselves.
set(program COMPONENT program)
install(TARGETS goanna goanna-world DESTINATION bin ${program})
install(TARGETS goanna-model DESTINATION libexec/goanna ${program})
foreach(folder IN LISTS data_folders)
  install(DIRECTORY ../${folder} DESTINATION share/goanna ${program})
endforeach()
install(FILES goanna.desktop DESTINATION share/applications ${program})
install(FILES ../builtin/goanna.png DESTINATION share/icons/hicolor/128x128/apps ${program})
install(DIRECTORY ../doc DESTINATION share/doc/goanna ${program})
install(FILES ../README.md ../CONTRIBUTING.md ../LICENSE DESTINATION share/doc/goanna ${program})
install(FILES ../LICENSE RENAME copyright DESTINATION share/doc/goanna ${program})

# goanna_manual(PROGRAM SECTION SUMMARY SEE_ALSO): a manual page made from the program's --help.
function(goanna_manual name section summary see_also)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.${section}.gz)
  add_custom_command(OUTPUT ${page} DEPENDS ${name} manual.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DNAME=${name} -DSECTION=${section}
      -DSUMMARY=${summary} -DSEE_ALSO=${see_also} -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
      -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
  add_custom_target(${name}-manual ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION share/man/man${section} ${program})
endfunction()

goanna_manual(goanna 6 "play Luanti with a view to the horizon" "goanna-world(1)")
goanna_manual(goanna-world 1 "make landscapes, and give Luanti worlds a horizon" "goanna(6)")

# goanna_content(NAME FOLDER pages...): a zip of one top folder, as ContentDB takes.
function(goanna_content name folder)
  set(where COMPONENT ${name} EXCLUDE_FROM_ALL)
  install(DIRECTORY ../${folder}/ DESTINATION ${name} ${where})
  install(FILES ../LICENSE RENAME LICENSE.txt DESTINATION ${name} ${where})
  foreach(page IN LISTS ARGN)
    install(FILES ../doc/${page} DESTINATION ${name}/doc ${where})
  endforeach()
  string(TOUPPER ${name} key)
  set(CPACK_ARCHIVE_${key}_FILE_NAME ${name}-${PROJECT_VERSION} PARENT_SCOPE)
endfunction()

goanna_content(tdl mods/tdl mapgen.md worldgen-rules.md)
goanna_content(tdl_far mods/tdl_far operators.md protocol.md prediction.md real-map.md)
goanna_content(tdl_pads mods/tdl_pads pads.md pads-far.jpg pads-near.jpg)
goanna_content(horizon games/horizon)

set(CPACK_GENERATOR DEB TGZ ZIP)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/generators.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME goanna-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Goanna project" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Goanna plays on stock Luanti (Minetest) servers and, where they grant it,
draws their land for up to 62 km. This package also holds the server mods
that supply that land, and a tool that bakes generated or real landscapes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, which the linked libraries do not show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "luanti | minetest (>= 5.6), libegl1, libgl1, libopengl0, \
fontconfig, fonts-croscore, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback, xdg-utils")
include(CPack)
