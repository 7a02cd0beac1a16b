# The library and the extension. As a subdirectory's, their objects outlive the clearing of the
# top-level CMakeFiles that each isolated `pip install` does.

# Parsing headers costs more than most files' own code, so each group of files is compiled as one.
function(compile_together target group files pattern)
  list(FILTER files INCLUDE REGEX "${pattern}")
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHANGYOU_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# The assembler copies each file of weights into the library. Neither the build tool nor a compiler
# cache sees it read them, so each file's digest is in its symbol: new weights make a new source.
file(GLOB weights CONFIGURE_DEPENDS weights/*.net)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
foreach(file ${weights})
  get_filename_component(name ${file} NAME_WE)
  if(WIN32)  # MSVC has no such assembler
    file(READ ${file} hex HEX)
    string(REGEX REPLACE ".." "0x\\0,\n" bytes "${hex}")
    string(APPEND arrays "const unsigned char ${name}[] = {\n${bytes}};\n")
  else()
    file(SHA256 ${file} digest)
    string(APPEND arrays "INCLUDE_FILE(${name}, \"shangyou_${name}_${digest}\", \"${file}\");\n")
  endif()
  file(SIZE ${file} size)
  string(APPEND lookups "  if (name == \"${name}\") return {reinterpret_cast<const char*>(${name}), ${size}};\n")
endforeach()
configure_file(weights/embedded.cpp.in embedded_weights.cpp @ONLY)

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(shangyou STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_weights.cpp)
add_library(shangyou::shangyou ALIAS shangyou)
target_include_directories(shangyou PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(shangyou PUBLIC cxx_std_20)
target_link_libraries(shangyou PUBLIC Threads::Threads)
set_target_properties(shangyou PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# For hardware popcount. NumPy's wheels need this level too; nothing newer may be assumed.
if(NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  target_compile_options(shangyou PUBLIC -msse4.2 -mpopcnt)
endif()
if(NOT MSVC)
  # Bots must choose alike on every machine, so only the learner may fuse its arithmetic.
  target_compile_options(shangyou PRIVATE -ffp-contract=off)
  set_source_files_properties(src/net/learner.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-math-errno")
  # Link-time optimization could part the assembler's symbols from their only use.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_weights.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
endif()
compile_together(shangyou core "${sources}" ".")
foreach(engine climbing shengji)
  compile_together(shangyou ${engine} "${sources}" "cpp/src/${engine}/")
  # In a larger file the compiler would inline less in the search.
  compile_together(shangyou ${engine}_solver "${sources}" "cpp/src/${engine}/solver/")
endforeach()

if(SHANGYOU_PYTHON)
  set(PYBIND11_FINDPYTHON ON)
  find_package(pybind11 CONFIG REQUIRED)
  # Each isolated build has pybind11 at a new path. A copy that changes only with the headers' text
  # keeps the objects valid.
  file(GLOB_RECURSE headers RELATIVE ${pybind11_INCLUDE_DIR} ${pybind11_INCLUDE_DIR}/pybind11/*.h)
  foreach(header ${headers})
    configure_file(${pybind11_INCLUDE_DIR}/${header} pybind11/${header} COPYONLY)
  endforeach()

  file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
  add_library(bindings OBJECT ${bindings})
  target_include_directories(bindings SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/pybind11)
  target_link_libraries(bindings PRIVATE shangyou Python::Module)
  set_target_properties(bindings PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  compile_together(bindings all "${bindings}" ".")
  if(NOT MSVC)
    # They only convert arguments, and take far longer to compile at a higher level.
    target_compile_options(bindings PRIVATE $<$<CONFIG:Release>:-O1> $<$<CXX_COMPILER_ID:GNU>:-finline-small-functions>)
  endif()
  # Of an inline function the linker keeps the first copy, which must be the library's faster one.
  Python_add_library(_core MODULE WITH_SOABI $<TARGET_OBJECTS:shangyou> $<TARGET_OBJECTS:bindings>)
  target_link_libraries(_core PRIVATE Threads::Threads)
  install(TARGETS _core DESTINATION .)
endif()

# In a wheel the prefix is the Python package's own folder.
if(SKBUILD)
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/shangyou)
write_basic_package_version_file(shangyouConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS shangyou EXPORT shangyouTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT shangyouTargets NAMESPACE shangyou:: DESTINATION ${config_dir})
install(FILES shangyouConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/shangyouConfigVersion.cmake
        DESTINATION ${config_dir})
