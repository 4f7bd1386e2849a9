#include "inkling/collect/server/logins.hpp"

#include <algorithm>

#include "inkling/collect/clock.hpp"
#include "inkling/collect/refusal.hpp"
#include "inkling/collect/secrets.hpp"
#include "inkling/collect/store/audit.hpp"
#include "inkling/collect/store/store.hpp"
#include "inkling/io/hash.hpp"

namespace inkling::collect {

void GuessLimit::admit(const std::string& client, std::int64_t at_ms) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(guesses_, [&](const Guess& guess) { return guess.at_ms <= at_ms - 15 * minute_ms; });
  if (std::ranges::count(guesses_, client, &Guess::client) >= 5 || guesses_.size() >= 50) {
    throw Refusal(Status::too_many, "There have been too many wrong passwords. Wait 15 minutes.");
  }
  guesses_.push_back({client, at_ms});
}

void GuessLimit::forgive(const std::string& client) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(guesses_, [&](const Guess& guess) { return guess.client == client; });
}

bool Logins::has_password() {
  return !database_.read([](Sql& sql) { return setting(sql, "password"); }).empty();
}

std::string Logins::offer_setup() {
  const std::scoped_lock lock(hashing_);
  std::string token = random_token();
  setup_hash_ = hash_of(token);
  return token;
}

std::string Logins::set_up(std::string_view token, const std::string& password) {
  const std::scoped_lock lock(hashing_);
  if (hash_of(token) != setup_hash_) {
    throw Refusal(
        Status::forbidden,
        "This link has been used, or the server has restarted. `inkling serve --reset-password` prints a new one.");
  }
  return replace_password(password);
}

std::string Logins::log_in(const std::string& password, const std::string& client) {
  limit_.admit(client, now_ms());
  const std::scoped_lock lock(hashing_);
  verify(password, client);
  database_.write([&](Sql& sql) { audit(sql, {.action = "logged in", .detail = client}); });
  return open_session();
}

std::string Logins::change_password(const std::string& current, const std::string& password,
                                    const std::string& client) {
  limit_.admit(client, now_ms());
  const std::scoped_lock lock(hashing_);
  verify(current, client);
  return replace_password(password);
}

bool Logins::is_session(std::string_view token) {
  const std::scoped_lock lock(sessions_mutex_);
  std::erase_if(expiry_by_hash_, [now = now_ms()](const auto& session) { return session.second < now; });
  return expiry_by_hash_.contains(hash_of(token));
}

void Logins::log_out(std::string_view token) {
  const std::scoped_lock lock(sessions_mutex_);
  expiry_by_hash_.erase(hash_of(token));
}

void Logins::verify(const std::string& password, const std::string& client) {
  const std::string hash = database_.read([](Sql& sql) { return setting(sql, "password"); });
  if (hash.empty())
    throw Refusal(Status::forbidden, "No password is set yet. Open the link that `inkling serve` printed.");
  if (!password_matches(hash, password)) {
    database_.write(
        [&](Sql& sql) { audit(sql, {.action = "gave a wrong password", .detail = client, .actor = "someone"}); });
    throw Refusal(Status::forbidden, "That is not the password.");
  }
  limit_.forgive(client);
}

std::string Logins::replace_password(const std::string& password) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  if (std::ranges::count_if(password, starts_character) < 12) {
    throw Refusal(Status::bad_request, "Choose a password of at least 12 characters. A few unrelated words work well.");
  }
  const std::string hash = hash_password(password);
  database_.write([&](Sql& sql) {
    set_setting(sql, "password", hash);
    audit(sql, {"set the password"});
  });
  setup_hash_.clear();
  {
    const std::scoped_lock lock(sessions_mutex_);
    expiry_by_hash_.clear();
  }
  return open_session();
}

std::string Logins::open_session() {
  const std::scoped_lock lock(sessions_mutex_);
  std::string token = random_token();
  expiry_by_hash_[hash_of(token)] = now_ms() + day_ms / 2;
  return token;
}

}  // namespace inkling::collect
