-- The script that tdl runs wherever it builds a column function.

---@param data {path: string, journal: string}
---@return tdl.Shaper
return function(data)
    local server_thread = rawget(_G, "tdl_pads")
    local read = server_thread and server_thread.live_field
        or dofile(data.path .. "/modules.lua")(data.path).journal.reader(data.journal)
    local field = read()
    return {
        shape = function(x, z, natural_y, step)
            local y, kind = field:shape(x, z, natural_y, step)
            return y, kind
        end,
        refresh = function()
            local revision
            field, revision = read()
            return revision
        end,
    }
end
