goanna_test(lod_storage LINK goanna_far SOURCES summary_test.cpp storage_test.cpp)
goanna_test(surface LINK goanna_far SOURCES surface_test.cpp geometry_test.cpp cover_test.cpp)
goanna_test(lod LINK goanna_far SOURCES lod_test.cpp flight_test.cpp chart_test.cpp)
goanna_test(pack LINK goanna_far SOURCES pack_test.cpp)
