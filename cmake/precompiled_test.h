// Precompiled for every test.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "precompiled.h"
