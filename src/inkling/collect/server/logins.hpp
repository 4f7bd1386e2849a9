#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/collect/store/database.hpp"

namespace inkling::collect {

/// Limits wrong passwords: for each client, and for all together, so that many addresses do not help.
class GuessLimit {
 public:
  /// Counts a guess before it is checked, so that guesses sent together count too. One too many is a Refusal.
  void admit(const std::string& client, std::int64_t at_ms);
  /// The client's password was right.
  void forgive(const std::string& client);

 private:
  struct Guess {
    std::string client;
    std::int64_t at_ms;
  };
  std::mutex mutex_;
  std::vector<Guess> guesses_;
};

/// The coordinator's password and sessions. Sessions are held hashed and in memory, so a restart ends them.
class Logins {
 public:
  explicit Logins(Database& database) : database_(database) {}

  bool has_password();
  /// A token that sets the password once, while this server runs.
  std::string offer_setup();

  /// Each returns a new session's token. Setting the password ends all other sessions.
  std::string set_up(std::string_view token, const std::string& password);
  std::string log_in(const std::string& password, const std::string& client);
  std::string change_password(const std::string& current, const std::string& password, const std::string& client);

  bool is_session(std::string_view token);
  void log_out(std::string_view token);

 private:
  void verify(const std::string& password, const std::string& client);
  std::string replace_password(const std::string& password);
  std::string open_session();

  Database& database_;
  GuessLimit limit_;
  /// Argon2id takes 64 MB, so passwords take turns.
  std::mutex hashing_;
  std::string setup_hash_;
  std::mutex sessions_mutex_;
  std::map<std::string, std::int64_t> expiry_by_hash_;
};

}  // namespace inkling::collect
