-- Tests of mods/tdl and games/horizon. From the repository root:  luajit tools/test/test-tdl.lua

local support = dofile("tools/test/tdl_support.lua")

local passed, failed = 0, 0

local function test(name, body)
    local ok, problem = pcall(body)
    if ok then
        passed = passed + 1
    else
        failed = failed + 1
        print(("FAILED %s\n    %s"):format(name, tostring(problem)))
    end
end

local function show(value)
    if type(value) ~= "table" then
        return tostring(value)
    end
    local items = {}
    for index = 1, table.maxn(value) do
        items[index] = tostring(value[index])
    end
    return "{" .. table.concat(items, ", ") .. "}"
end

-- Compares two values, or two lists of values.
local function equal(actual, expected)
    if actual ~= expected and (type(actual) ~= "table" or show(actual) ~= show(expected)) then
        error(("expected %s, got %s"):format(show(expected), show(actual)), 2)
    end
end

local function contains(text, part)
    if not tostring(text):find(part, 1, true) then
        error(("expected %q in %q"):format(part, tostring(text)), 2)
    end
end

for _, area in ipairs({
    "bake", "column", "mapgen", "json", "density", "surface", "aquifer", "underground", "world",
}) do
    assert(loadfile(("tools/test/tdl_%s_cases.lua"):format(area)))(support, test, equal, contains)
end
support.remove_folders()

print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and 0 or 1)
