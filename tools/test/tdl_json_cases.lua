-- The JSON reader and writer.

local support, test, equal, contains = ...
local json = support.load("json")

test("JSON is read with its lists, escapes and numbers", function()
    local value = json.parse('\239\187\191{"a": [1, -2.5e1, true, null],\r\n\t'
        .. '"b": "x\\n\\u00e9\\/", "c": {}, "d": null, "e": false} \n')
    equal(value.a, {1, -25, true, false})
    equal({value.b, value.d, value.e}, {"x\n\195\169/", nil, false})
    assert(json.is_list(value.a) and not json.is_list(value.c))
end)

test("bad JSON is refused with its line", function()
    for text, problem in pairs({
        [""] = "line 1: expected a value", ['{"a": 1,\n}'] = "line 2: expected a key",
        ['[1,\n\n2 3]'] = "line 3: expected a comma or ]", ['{"a" 1}'] = "expected a colon",
        ['{"a": 1, "a": 2}'] = '"a" is given twice', ['["a\n"]'] = "no closing quote",
        ['// why\n{}'] = "line 1: expected a value", ["[0x10]"] = "expected a value",
        ["[1e999]"] = "expected a value", ['["\\q"]'] = "unknown escape", ["{} x"] = "the end",
        ["\255\254{\0}\0"] = "save it as UTF-8", [("["):rep(9999)] = "nested more than 64",
    }) do
        contains(select(2, json.parse(text)), problem)
    end
end)

test("what is written is read back, and no damage to it raises an error", function()
    math.randomseed(8)
    for _ = 1, 300 do
        local bytes = {}
        for index = 1, 20 do
            bytes[index] = math.random(0, 255)
        end
        local text, number = string.char(unpack(bytes)), (math.random() - 0.5) * 10 ^ math.random(9)
        local written = json.write({text = text, inner = {number = number, flag = false}})
        local value = json.parse(written)
        equal({value.text, value.inner.number, value.inner.flag}, {text, number, false})
        local at = math.random(#written)
        local cut, problem = json.parse(written:sub(1, at - 1))
        assert(cut == nil and problem)
        cut, problem = json.parse(written:sub(1, at - 1) .. text:sub(1, 2) .. written:sub(at + 1))
        assert(cut ~= nil or problem)
    end
end)
