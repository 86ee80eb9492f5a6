# Makes the man pages and the completions from what the programs in BIN say about themselves,
# and compresses them and the changelog.
# Run with -DBIN=<folder> -DSHARE=<folder> -DVERSION=<version> -DWINDOW=<ON or OFF>.
cmake_minimum_required(VERSION 3.22)

function(save_output file)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE ${SHARE}/${file} "${text}")
endfunction()

set(ENV{LC_ALL} C.UTF-8)
file(REMOVE_RECURSE ${SHARE})
save_output(bash-completion/completions/riffle-cli ${BIN}/riffle-cli completion bash)
save_output(zsh/vendor-completions/_riffle-cli ${BIN}/riffle-cli completion zsh)
save_output(fish/vendor_completions.d/riffle-cli.fish ${BIN}/riffle-cli completion fish)
save_output(man/man1/riffle-cli.1 ${BIN}/riffle-cli manual)

if(WINDOW)
    execute_process(COMMAND ${BIN}/riffle -platform offscreen --help
                    OUTPUT_VARIABLE help ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*\nOptions:(.*)\n\nArguments:.*" "\\1" OPTIONS "${help}")
    string(REGEX REPLACE "\n  (-([^ \n]| [^ ])+)  +" "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")
    string(REGEX REPLACE "\n +" " " OPTIONS "${OPTIONS}")
    string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
    configure_file(${CMAKE_CURRENT_LIST_DIR}/riffle.1.in ${SHARE}/man/man1/riffle.1 @ONLY)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/../../CHANGELOG.md ${SHARE}/doc/riffle/changelog COPYONLY)
execute_process(COMMAND gzip -9nr ${SHARE}/man ${SHARE}/doc COMMAND_ERROR_IS_FATAL ANY)
