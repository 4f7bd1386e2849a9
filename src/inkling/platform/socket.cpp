#include "inkling/platform/socket.hpp"

#include <sys/socket.h>
#include <unistd.h>

namespace inkling {

SocketHandle::SocketHandle(int socket) : number_(::dup(socket)) {}

SocketHandle::~SocketHandle() { ::close(number_); }

void SocketHandle::cut() const { ::shutdown(number_, SHUT_RDWR); }

}  // namespace inkling
