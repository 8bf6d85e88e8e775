# Writes PAGE, a compressed manual page, from the --help of PROGRAM and of each of its commands.

# The program's help, escaped for troff, with an indented paragraph for each option.
function(help_as_troff result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text
    COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  # A long option's description starts on a line of its own.
  string(REGEX REPLACE "\n     +" "  " text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\n.B \\1" text "${text}")
  string(REGEX REPLACE "\n([A-Z][a-z ]*):\n" "\n.SS \\1\n" text "${text}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "\n[\n ]+" "\n" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

string(TOUPPER ${NAME} title)
help_as_troff(overview)
string(REPLACE "-" "\\-" name ${NAME})
set(page ".TH ${title} ${SECTION} \"\" \"Goanna ${VERSION}\"
.SH NAME
${name} \\- ${SUMMARY}
.SH DESCRIPTION
${overview}")

string(REGEX MATCHALL "\n\\\\fB[a-z]+\\\\fR" commands "${overview}")
foreach(command IN LISTS commands)
  string(REGEX REPLACE "\n|\\\\f[BR]" "" command "${command}")
  help_as_troff(help ${command})
  string(TOUPPER ${command} heading)
  string(APPEND page ".SH ${heading}\n${help}")
endforeach()
string(APPEND page ".SH SEE ALSO\n${SEE_ALSO}, and the manual in share/doc/goanna\n")

cmake_path(REMOVE_EXTENSION PAGE LAST_ONLY OUTPUT_VARIABLE plain)
file(WRITE ${plain} "${page}")
execute_process(COMMAND gzip -9 --no-name --force ${plain} COMMAND_ERROR_IS_FATAL ANY)
