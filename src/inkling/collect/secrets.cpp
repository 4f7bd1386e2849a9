#include "inkling/collect/secrets.hpp"

#include <array>
#include <new>
#include <stdexcept>

#include <sodium.h>

namespace inkling::collect {
namespace {

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("the system gives no random numbers");
}

}  // namespace

std::string random_code(std::size_t length) {
  constexpr std::string_view alphabet = "23456789BCDFGHJKMNPQRSTVWXYZ";
  start_sodium();
  std::string code(length, ' ');
  for (char& c : code) c = alphabet[randombytes_uniform(alphabet.size())];
  return code;
}

std::string hash_password(std::string_view password) {
  start_sodium();
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                 crypto_pwhash_argon2id_OPSLIMIT_MODERATE,
                                 crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0) {
    throw std::bad_alloc();
  }
  return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
  start_sodium();
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace inkling::collect
