# Gives the target Inkling::Inkling.
if(NOT TARGET Inkling::Inkling)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
endif()
