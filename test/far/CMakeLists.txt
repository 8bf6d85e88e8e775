goanna_test(lod_storage LINK goanna_far SOURCES summary_test.cpp storage_test.cpp)
