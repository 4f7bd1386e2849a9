#include "inkling/collect/server/logins.hpp"

#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/collect/clock.hpp"
#include "inkling/collect/refusal.hpp"
#include "inkling/collect/secrets.hpp"
#include "inkling/collect/store/audit.hpp"
#include "inkling/io/hash.hpp"

namespace inkling::collect {
namespace {

std::string hash_of_chosen(const std::string& password) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  if (std::ranges::count_if(password, starts_character) < 12) {
    throw Refusal(Status::bad_request, "Choose a password of at least 12 characters. A few unrelated words work well.");
  }
  return hash_password(password);
}

void keep_password(Sql& sql, const std::string& name, const std::string& hash) {
  sql.run("UPDATE accounts SET password = ?, setup_hash = NULL WHERE name = ?", {hash, name});
  audit(sql, {"set the password"});
}

}  // namespace

void GuessLimit::admit(const Guess& guess, bool familiar) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(guesses_, [&](const Guess& other) { return other.at_ms <= guess.at_ms - 15 * minute_ms; });
  const auto alike = [&](const Guess& other) { return other.client == guess.client && other.account == guess.account; };
  const bool flooded = std::ranges::count(guesses_, guess.client, &Guess::client) >= 50 ||
                       std::ranges::count(guesses_, guess.account, &Guess::account) >= 50;
  if (std::ranges::count_if(guesses_, alike) >= 5 || (flooded && !familiar)) {
    throw Refusal(Status::too_many, "There have been too many wrong passwords. Wait 15 minutes.");
  }
  guesses_.push_back(guess);
}

void GuessLimit::forgive(const Guess& guess) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(guesses_,
                [&](const Guess& other) { return other.client == guess.client && other.account == guess.account; });
}

bool Logins::has_password() {
  return !database_.read([](Sql& sql) { return sql.value("SELECT 1 FROM accounts WHERE password != ''"); }).is_null();
}

std::string Logins::offer_setup() {
  const std::scoped_lock lock(hashing_);
  std::string token = random_token();
  setup_hash_ = hash_of(token);
  return token;
}

std::string Logins::set_up(std::string_view token, const std::string& name, const std::string& password) {
  const std::scoped_lock lock(hashing_);
  const bool from_console = hash_of(token) == setup_hash_;
  const auto owner = [&](Sql& sql) {
    if (from_console) return name;
    const Json invited =
        sql.value("SELECT name FROM accounts WHERE setup_hash = ? AND setup_until_ms > ?", {hash_of(token), now_ms()});
    if (!invited.is_null()) return text_of(invited);
    throw Refusal(
        Status::forbidden,
        "This link has been used, or is too old. Ask an administrator, or whoever runs the server, for a new one.");
  };
  const std::string account = database_.read(owner);
  const std::string hash = hash_of_chosen(password);
  database_.write({account, owner}, [&](Sql& sql) {
    if (from_console) put_account(sql, {account, StaffRole::administrator});
    keep_password(sql, account, hash);
  });
  if (from_console) setup_hash_.clear();
  return open_session(account, hash);
}

std::string Logins::log_in(const std::string& name, const std::string& password, const std::string& client) {
  const Json account = verify(name, password, client);
  database_.write({text_of(account["name"])}, [&](Sql& sql) { audit(sql, {.action = "logged in", .detail = client}); });
  return open_session(text_of(account["name"]), text_of(account["password"]));
}

std::string Logins::change_password(const std::string& name, const std::string& current, const std::string& password,
                                    const std::string& client) {
  const Json account = verify(name, current, client);
  const std::scoped_lock lock(hashing_);
  const std::string hash = hash_of_chosen(password);
  database_.write({name}, [&](Sql& sql) {
    if (sql.value("SELECT password FROM accounts WHERE name = ?", {name}) != account["password"])
      throw Refusal(Status::unauthorised, "Log in first.");
    keep_password(sql, name, hash);
  });
  return open_session(name, hash);
}

Account Logins::account_of(Sql& sql, std::string_view token) {
  const std::scoped_lock lock(sessions_mutex_);
  std::erase_if(sessions_by_hash_, [now = now_ms()](const auto& session) { return session.second.until_ms < now; });
  const auto found = sessions_by_hash_.find(hash_of(token));
  const Json row = found == sessions_by_hash_.end()
                       ? Json()
                       : sql.row("SELECT name, role FROM accounts WHERE name = ? AND password = ?",
                                 {found->second.name, found->second.password_hash});
  if (row.is_null()) throw Refusal(Status::unauthorised, "Log in first.");
  return {text_of(row["name"]), role_named(text_of(row["role"]))};
}

void Logins::log_out(std::string_view token) {
  const std::scoped_lock lock(sessions_mutex_);
  sessions_by_hash_.erase(hash_of(token));
}

Json Logins::verify(const std::string& name, const std::string& password, const std::string& client) {
  Json account = database_.read([&](Sql& sql) {
    return sql.row(
        "SELECT name, password, EXISTS (SELECT 1 FROM audit WHERE action = 'logged in' AND actor = name AND detail = "
        "?) AS familiar "
        "FROM accounts WHERE name = ? AND password != ''",
        {client, name});
  });
  const GuessLimit::Guess guess{client, fold(name), now_ms()};
  limit_.admit(guess, !account.is_null() && account["familiar"] == 1);
  const std::scoped_lock lock(hashing_);
  // An unknown name takes as long as a known one.
  if (account.is_null()) hash_password(password);
  if (account.is_null() || !password_matches(text_of(account["password"]), password)) {
    database_.write({"someone"}, [&](Sql& sql) { audit(sql, {.action = "gave a wrong password", .detail = client}); });
    throw Refusal(Status::forbidden, "That is not the name and password of an account.");
  }
  limit_.forgive(guess);
  return account;
}

std::string Logins::open_session(const std::string& name, const std::string& password_hash) {
  const std::scoped_lock lock(sessions_mutex_);
  std::string token = random_token();
  sessions_by_hash_[hash_of(token)] = {name, password_hash, now_ms() + day_ms / 2};
  return token;
}

}  // namespace inkling::collect
