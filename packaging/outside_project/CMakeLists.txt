cmake_minimum_required(VERSION 3.28)
project(Example LANGUAGES CXX)

find_package(Inkling 0.1 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE Inkling::Inkling)
