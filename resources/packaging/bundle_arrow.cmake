# Run while installing a build that uses the conda environment ARROW. It copies Arrow and the
# libraries that Arrow needs, so that the environment may go.
cmake_minimum_required(VERSION 3.22)

set(bundle ${CMAKE_INSTALL_PREFIX}/lib/riffle/arrow)
file(REAL_PATH ${ARROW}/lib arrow_libraries)
execute_process(COMMAND ldd ${MODULE} OUTPUT_VARIABLE loaded COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "=> [^\n]+ \\(" loaded "${loaded}")
list(TRANSFORM loaded REPLACE "=> (.+) \\(" "\\1")
list(APPEND loaded ${ARROW}/lib/libssl.so.3)

# conda writes the environment's path into some libraries: OpenSSL reads its configuration from there,
# and libcurl the certificate authorities. Paths of the same length lead to the system's instead.
string(HEX ${ARROW} old_path)
string(REGEX REPLACE ".." "\\\\x\\0" old_path ${old_path})
string(LENGTH ${ARROW} length)
math(EXPR length "${length} - 7")
string(REPEAT / ${length} slashes)

set(names "")
foreach(path IN LISTS loaded)
    file(REAL_PATH ${path} file)
    cmake_path(IS_PREFIX arrow_libraries ${file} from_conda)
    if(from_conda)
        cmake_path(GET path FILENAME name)
        file(INSTALL ${file} DESTINATION ${bundle} RENAME ${name} MESSAGE_NEVER)
        execute_process(COMMAND env LC_ALL=C sed -i
                        -e "s|${old_path}/ssl/cacert.pem|${slashes}//usr/lib/ssl/cert.pem|g"
                        -e "s|${old_path}|${slashes}usr/lib|g"
                        $ENV{DESTDIR}${bundle}/${name} COMMAND_ERROR_IS_FATAL ANY)
        cmake_path(GET file FILENAME name)
        list(APPEND names -e "\"lib/${name}\"")
    endif()
endforeach()

execute_process(COMMAND grep -rlF ${names} --include=*.json ${ARROW}/conda-meta
                COMMAND sort OUTPUT_VARIABLE records COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" records "${records}")
set(list "")
foreach(record IN LISTS records)
    file(READ ${record} json)
    foreach(key name version license)
        string(JSON ${key} GET "${json}" ${key})
    endforeach()
    string(APPEND list "${name} ${version}: ${license}\n")
endforeach()
file(WRITE ${NOTICE} "${list}")
file(INSTALL ${NOTICE} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/riffle)
