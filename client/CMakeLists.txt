# `arena`, from the bottom up. It uses nothing of the server's.

botarena_library(client_support support/*.cc USES cli own_games stats)
botarena_library(client_viewer viewer/*.cc USES client_support viewer LINKS ZLIB::ZLIB)
botarena_embed(botarena_client_viewer PageFiles viewer/page)
botarena_library(client_admin admin/*.cc USES client_support unicode
                 LINKS ${CSV_LIBRARY} ${XLSXWRITER_LIBRARY})
target_link_libraries(botarena_client_admin PUBLIC botarena_services)
botarena_library(client_import import/*.cc USES client_support)
botarena_embed(botarena_client_import ImportFiles import/files)
botarena_library(client_league league/*.cc USES client_viewer)
botarena_library(commands commands/*.cc USES client_admin client_import client_league starters)

add_executable(arena main.cc)
target_link_libraries(arena PRIVATE botarena_commands)
# It lends the package to the Python programs that it starts.
add_dependencies(arena botarena_python_kit)
