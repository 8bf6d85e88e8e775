-- Turns expressions into Lua functions. No text from a rule file enters the code: numbers are
-- printed, and all else is bound by reference.

local MAX_TERMS = 20000

local program = {}

function program.number(value)
    return ("(%.17g)"):format(value)
end

---@param parameters string those of every function
function program.new(parameters)
    local bound, places, terms, shared, entered = {}, {}, 0, {}, {}
    local self = {}

    ---An expression for any value.
    function self.bind(value)
        if not places[value] then
            bound[#bound + 1] = value
            places[value] = ("K[%d]"):format(#bound)
        end
        return places[value]
    end

    ---An expression that calls a function, by default with the parameters.
    function self.call(callee, arguments)
        return ("%s(%s)"):format(self.bind(callee), arguments or parameters)
    end

    ---@param cursor tdl.Cursor what the code was made from
    function self.compile(code, cursor)
        local text = "local K, abs, min, max = ... return function(%s) return (%s) end"
        local chunk = loadstring(text:format(parameters, code), "=tdl rule")
        return (chunk or cursor:fail("is too large; move parts to files of their own"))(
            bound, math.abs, math.min, math.max)
    end

    function self.count(cursor, more)
        terms = terms + (more or 1)
        if terms > MAX_TERMS then
            cursor:fail("the rules have more than %d terms", MAX_TERMS)
        end
    end

    ---Builds what an id names only once, but counts its terms at every use.
    function self.share(id, build)
        local key, before = id:id(), terms
        if shared[key] then
            self.count(id, shared[key].terms)
        elseif entered[key] then
            id:fail("%q refers to itself", id.value)
        else
            entered[key] = true
            shared[key] = {result = build()}
            shared[key].terms = terms - before
        end
        return shared[key].result
    end

    return self
end

return program
