#include "inkling/collect/store/sql.hpp"

#include <system_error>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

namespace inkling::collect {
namespace {

void naming_disk_faults(const std::function<void()>& work) {
  try {
    work();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_FULL) throw std::system_error(make_error_code(std::errc::no_space_on_device));
    if (error.getErrorCode() == SQLITE_IOERR) throw std::system_error(make_error_code(std::errc::io_error));
    throw;
  }
}

void bind_value(SQLite::Statement& statement, int position, const Json& value) {
  if (value.is_string()) {
    statement.bindNoCopy(position, value.get_ref<const std::string&>());
  } else if (value.is_boolean()) {
    statement.bind(position, value.get<bool>() ? 1 : 0);
  } else if (value.is_number_integer()) {
    statement.bind(position, value.get<std::int64_t>());
  } else if (!value.is_null()) {
    statement.bind(position, value.get<double>());
  }
}

Json column_value(const SQLite::Column& column) {
  if (column.isNull()) return nullptr;
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  return column.getString();
}

}  // namespace

Sql::Sql(const std::filesystem::path& file)
    : connection_(std::make_unique<SQLite::Database>(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                     /*busy timeout, ms*/ 30'000)) {
  // Otherwise VACUUM and large sorts write the study's rows to the system's temporary folder.
  script("PRAGMA temp_store = MEMORY");
}

Sql::~Sql() = default;

void Sql::script(const std::string& statements) {
  naming_disk_faults([&] { connection_->exec(statements); });
}

int Sql::run(const char* statement, Values values) {
  each(statement, values, [](const Json&) {});
  return connection_->getChanges();
}

void Sql::each(const char* query, Values values, const std::function<void(Json)>& visit) {
  naming_disk_faults([&] {
    SQLite::Statement statement(*connection_, query);
    int position = 0;
    for (const Json& value : values) bind_value(statement, ++position, value);
    while (statement.executeStep()) {
      Json row = Json::object();
      for (int i = 0; i < statement.getColumnCount(); ++i) {
        row[statement.getColumnName(i)] = column_value(statement.getColumn(i));
      }
      visit(std::move(row));
    }
  });
}

Json Sql::rows(const char* query, Values values) {
  Json all = Json::array();
  each(query, values, [&](Json row) { all.push_back(std::move(row)); });
  return all;
}

Json Sql::row(const char* query, Values values) {
  Json last;
  each(query, values, [&](Json row) { last = std::move(row); });
  return last;
}

Json Sql::value(const char* query, Values values) {
  Json found = row(query, values);
  return found.is_null() ? Json() : std::move(found.front());
}

bool Sql::in_transaction() const { return sqlite3_get_autocommit(connection_->getHandle()) == 0; }

}  // namespace inkling::collect
