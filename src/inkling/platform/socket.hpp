#pragma once

namespace inkling {

/// A second handle on a connection, with which another thread can cut it, even after its owner has closed the first.
class SocketHandle {
 public:
  explicit SocketHandle(int socket);
  SocketHandle(const SocketHandle&) = delete;
  SocketHandle& operator=(const SocketHandle&) = delete;
  ~SocketHandle();

  /// Whoever waits on the connection wakes, and finds it ended.
  void cut() const;

 private:
  int number_;
};

}  // namespace inkling
