# Runs the unittest modules that follow `python`, a command, against the package's source.
function(botarena_python_test name python)
  add_test(NAME Python.${name} COMMAND ${python} -m unittest ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Python.${name} PROPERTIES LABELS python TIMEOUT 900 SKIP_RETURN_CODE 77
    ENVIRONMENT "ARENA_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_SOURCE_DIR}/sdk/python")
endfunction()

botarena_python_test(Play /usr/bin/python3 test_play)
botarena_python_test(Queries /usr/bin/python3 test_queries)
botarena_python_test(Program /usr/bin/python3 test_program)
botarena_python_test(Uploads /usr/bin/python3 test_uploads)
botarena_python_test(OwnGames /usr/bin/python3 test_own_games)

set(current ${PROJECT_SOURCE_DIR}/scripts/current-python.sh)
botarena_python_test(CurrentLibraries ${current} test_play test_queries test_program)
botarena_python_test(Gymnasium ${current} test_gym)
botarena_python_test(Types ${current} test_types)
