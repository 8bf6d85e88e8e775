goanna_test(scan LINK goanna_scan SQLite::SQLite3)
