-- The chat command /tdl_far, to which other files add their verbs.

local import = ...
local log = import("log")

local command = {}
local verbs, usages = {}, {}

local definition = {
    params = "",
    description = "Show what far terrain costs, or store its tiles ahead of time",
    privs = {server = true},
}

function definition.func(operator, text)
    local verb, rest = text:match("^%s*(%S*)%s*(.-)%s*$")
    local ok, done, reply = pcall(verbs[verb] or function() end, operator, rest)
    if not ok then
        log.fault("/tdl_far", done)
        return false, "The command failed; the server's log says why."
    end
    return done or false, reply or "Usage: /tdl_far " .. definition.params
end

---@param usage string its first word is the verb
---@param run fun(operator: string, rest: string): boolean?, string? nothing if `rest` is wrong
function command.add(usage, run)
    verbs[usage:match("^%S+")], usages[#usages + 1] = run, usage
    table.sort(usages)
    definition.params = table.concat(usages, " | ")
end

core.register_chatcommand("tdl_far", definition)

return command
