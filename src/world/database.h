#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

#include "base/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace goanna::world {

/// Anything else, such as a full disk or a file in use, is a plain Error.
class DamagedDatabase : public Error {
public:
    using Error::Error;
};

/// A prepared statement, which must not outlive its database. Failures throw.
class Statement {
public:
    /// Starts afresh with these parameters. Bytes are bound as blobs, and must last until the end.
    template <typename... Values>
    Statement& with(const Values&... values) {
        reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }
    /// Steps, and returns whether there is a row.
    bool next();
    /// Steps to the end.
    void run();

    int64_t integer(int column) const;
    /// Lasts until the next step.
    std::string_view bytes(int column) const;

private:
    friend class Database;
    explicit Statement(sqlite3_stmt* handle);
    void reset();
    void bind(int index, int64_t value);
    void bind(int index, std::string_view value);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// An SQLite file that holds a cache. It is locked against all others while open, and shrinks when
/// rows are deleted. For one thread at a time.
class Database {
public:
    /// Runs `schema` if the file is new. Throws DamagedDatabase for a damaged file or an older
    /// version, and Error for one that is in use, cannot be written or has a newer version.
    Database(const std::filesystem::path& path, int version, const char* schema);

    /// Opens another program's file, and waits while that writes. Throws Error.
    static Database read_only(const std::filesystem::path& path);

    Statement prepare(const char* sql);
    void execute(const char* sql);
    /// Commits what `work` does, or nothing if it throws.
    void transact(const std::function<void()>& work);
    /// The size of the file.
    uint64_t bytes();

    /// What set_aside() adds to a file's name.
    static constexpr std::string_view kDamagedSuffix = ".damaged";
    /// Renames a closed database, so that a new one can take its place. Throws Error.
    static void set_aside(const std::filesystem::path& path);
    /// Deletes a database and its journal, if it can.
    static void remove(const std::filesystem::path& path);

private:
    Database(const std::filesystem::path& path, int open_flags);
    int64_t pragma(const char* sql);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace goanna::world
