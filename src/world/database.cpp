#include "world/database.h"

#include <sqlite3.h>

#include <string>

namespace goanna::world {
namespace {

namespace fs = std::filesystem;

/// Long enough for another client that only looks in.
constexpr int kLockPatienceMs = 100;
constexpr int kReaderPatienceMs = 60000;

[[noreturn]] void fail(sqlite3* database) {
    const char* file = sqlite3_db_filename(database, "main");
    const std::string_view name = file ? file : "";
    const std::string cause = fmt::format("{}: {}", name, sqlite3_errmsg(database));
    if (sqlite3_extended_errcode(database) == SQLITE_READONLY_ROLLBACK) {
        throw Error("{} was left in mid-save; start and stop its server, which mends it", name);
    }
    switch (sqlite3_errcode(database)) {
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB:
        case SQLITE_ERROR:  // our statements are sound, so a table is missing
            throw DamagedDatabase("{}", cause);
        case SQLITE_BUSY:
            throw Error("{} by another client", cause);
        default:
            throw Error("{}", cause);
    }
}

fs::path journal_of(const fs::path& path) {
    return path.string() + "-journal";
}

}  // namespace

Statement::Statement(sqlite3_stmt* handle) : handle_(handle, sqlite3_finalize) {}

void Statement::reset() {
    sqlite3_reset(handle_.get());
}

void Statement::bind(int index, int64_t value) {
    if (sqlite3_bind_int64(handle_.get(), index, value) != SQLITE_OK) {
        fail(sqlite3_db_handle(handle_.get()));
    }
}

void Statement::bind(int index, std::string_view value) {
    const char* data = value.empty() ? "" : value.data();  // a null pointer would bind NULL
    if (sqlite3_bind_blob64(handle_.get(), index, data, value.size(), SQLITE_STATIC) != SQLITE_OK) {
        fail(sqlite3_db_handle(handle_.get()));
    }
}

bool Statement::next() {
    const int status = sqlite3_step(handle_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) fail(sqlite3_db_handle(handle_.get()));
    return status == SQLITE_ROW;
}

void Statement::run() {
    while (next()) continue;
}

int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Database::Database(const fs::path& path, int open_flags) : handle_(nullptr, sqlite3_close_v2) {
    std::error_code ignored;
    const bool writes = open_flags & SQLITE_OPEN_READWRITE;
    if (writes) fs::create_directories(path.parent_path(), ignored);
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(fs::absolute(path, ignored).c_str(), &opened, open_flags, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) throw Error("{}: {}", path.string(), sqlite3_errstr(status));
    sqlite3_busy_timeout(opened, writes ? kLockPatienceMs : kReaderPatienceMs);
}

Database Database::read_only(const fs::path& path) {
    return {path, SQLITE_OPEN_READONLY};
}

Database::Database(const fs::path& path, int version, const char* schema)
    : Database(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) {
    const int64_t found = pragma("PRAGMA user_version");
    if (found > version) throw Error("{} is from a newer version of Goanna", path.string());
    if (found != 0 && found != version) {
        throw DamagedDatabase("{} has the outdated version {}", path.string(), found);
    }
    if (found == 0) execute("PRAGMA auto_vacuum = FULL");
    execute(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL;"
        "PRAGMA journal_size_limit = 0");
    transact([&] {
        // Another client may have got there first.
        if (pragma("PRAGMA user_version") != 0) return;
        execute(schema);
        execute(fmt::format("PRAGMA user_version = {}", version).c_str());
    });
}

Statement Database::prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, nullptr) != SQLITE_OK) {
        fail(handle_.get());
    }
    return Statement(statement);
}

void Database::execute(const char* sql) {
    if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail(handle_.get());
    }
}

void Database::transact(const std::function<void()>& work) {
    execute("BEGIN EXCLUSIVE");
    try {
        work();
        execute("COMMIT");
    } catch (...) {
        sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

uint64_t Database::bytes() {
    return pragma("PRAGMA page_count") * pragma("PRAGMA page_size");
}

void Database::set_aside(const fs::path& path) {
    std::error_code error;
    fs::rename(path, path.string().append(kDamagedSuffix), error);
    if (error) throw Error("cannot set {} aside: {}", path.string(), error.message());
    fs::remove(journal_of(path), error);
}

void Database::remove(const fs::path& path) {
    std::error_code ignored;
    fs::remove(journal_of(path), ignored);
    fs::remove(path, ignored);
}

int64_t Database::pragma(const char* sql) {
    Statement statement = prepare(sql);
    return statement.next() ? statement.integer(0) : 0;
}

}  // namespace goanna::world
