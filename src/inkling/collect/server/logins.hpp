#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/collect/store/accounts.hpp"
#include "inkling/collect/store/database.hpp"

namespace inkling::collect {

/// Limits wrong passwords, so that a stranger's guesses never shut someone out at an address that they have used.
class GuessLimit {
 public:
  struct Guess {
    std::string client;
    std::string account;
    std::int64_t at_ms;
  };
  /// Counts a guess before it is checked, so that guesses sent together count too. One too many is a Refusal.
  /// `familiar` says that the account has logged in from this client before.
  void admit(const Guess& guess, bool familiar);
  /// The password was right.
  void forgive(const Guess& guess);

 private:
  std::mutex mutex_;
  std::vector<Guess> guesses_;
};

/// The team's passwords and sessions. Sessions are held hashed and in memory, so a restart ends them.
class Logins {
 public:
  explicit Logins(Database& database) : database_(database) {}

  bool has_password();
  /// A token that, once and while this server runs, makes an administrator of any name and sets their password.
  std::string offer_setup();

  /// Each returns a new session's token. Setting a password ends the account's other sessions. `set_up` takes the
  /// token of `offer_setup`, or that of `reset_account`, which knows its own name.
  std::string set_up(std::string_view token, const std::string& name, const std::string& password);
  std::string log_in(const std::string& name, const std::string& password, const std::string& client);
  std::string change_password(const std::string& name, const std::string& current, const std::string& password,
                              const std::string& client);

  /// With the role that it has now. A session that has ended, or whose password has changed, is a Refusal.
  Account account_of(Sql& sql, std::string_view token);
  void log_out(std::string_view token);

 private:
  struct Session {
    std::string name;
    std::string password_hash;
    std::int64_t until_ms;
  };

  /// Returns the account's row.
  Json verify(const std::string& name, const std::string& password, const std::string& client);
  std::string open_session(const std::string& name, const std::string& password_hash);

  Database& database_;
  GuessLimit limit_;
  /// Argon2id takes 64 MB, so passwords take turns.
  std::mutex hashing_;
  std::string setup_hash_;
  std::mutex sessions_mutex_;
  std::map<std::string, Session> sessions_by_hash_;
};

}  // namespace inkling::collect
