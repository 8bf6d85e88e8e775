goanna_test(launcher LINK goanna_launcher SQLite::SQLite3)
