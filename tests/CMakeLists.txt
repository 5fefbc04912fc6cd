# Each test_*.c is one program, named after its path. Slow references and helpers form a library that sees only
# the public header, so it can share no code with what it checks.
file(GLOB support CONFIGURE_DEPENDS support/*.c reference/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC sightcast)
target_compile_options(test-support PUBLIC ${SIGHTCAST_EXACT_MATH})

add_custom_target(thread-tests) # those with "threads" in their name, for the thread sanitizer
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "/test_(.*)\\.c" "-\\1" name ${source})
  string(REPLACE / - name ${name})
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND test-${name})
  if(name MATCHES threads)
    add_dependencies(thread-tests test-${name})
  endif()
endforeach()
# These look inside the library: at which of two methods gave an answer, and at an inner call.
target_include_directories(test-grid-rules-windows PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test-perception-growth PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test-scene-line-squares PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test-scene-prepared-prepare PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test-scene-region-raster PRIVATE ${PROJECT_SOURCE_DIR}/src)

# A folder with other kinds of test adds them in its own tests.cmake.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS tests.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
