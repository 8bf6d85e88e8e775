-- The test runner and assertions of the tdl_far tests.

local check = {}
local passed, failed = 0, 0

function check.test(name, body)
    local ok, cause = xpcall(body, debug.traceback)
    if ok then
        passed = passed + 1
    else
        failed = failed + 1
    end
    print(ok and "ok    " .. name or "FAIL  " .. name .. "\n" .. cause)
end

function check.equal(actual, expected)
    if actual ~= expected then
        error(("expected %s, got %s"):format(
            tostring(expected):sub(1, 300), tostring(actual):sub(1, 300)), 2)
    end
end

function check.at_most(actual, limit)
    if actual > limit then
        error(("expected at most %s, got %s"):format(limit, actual), 2)
    end
end

local ODD_FIELDS = {
    "", " ", "-", "-0", "+1", "1e3", "0x10", "nan", "inf", "1.5", "%s", "\n", "\255", "|", ",",
    "2147483648", "-9223372036854775809", ("9"):rep(60), ("a"):rep(65000),
}

-- A message truncated, or with a byte or a field replaced. Seed with math.randomseed.
function check.mutate(message)
    local kind, at = math.random(4), math.random(#message)
    if kind == 1 then
        return message:sub(1, at)
    elseif kind == 2 then
        return message:sub(1, at - 1) .. string.char(math.random(255)) .. message:sub(at + 1)
    end
    local field = kind == 3 and ODD_FIELDS[math.random(#ODD_FIELDS)]
        or tostring(math.random(-8, 8) * 8 ^ math.random(0, 4))
    return message:sub(1, at):gsub("[^ ]*$", "") .. field .. message:sub(at):gsub("^[^ ]*", "")
end

function check.finish()
    print(("%d passed, %d failed"):format(passed, failed))
    os.exit(failed == 0 and 0 or 1)
end

return check
