-- The published copy of the shapes: a file, since that is all that the Lua states of a 5.6 server
-- share. It is made anew at each start. Its first line is "<format> <edition>". Each further line
-- holds the new shapes of the records that one change touched, so a reader sees whole changes only.

local mod = ...

local FORMAT = 1

local journal = {}

local function line_of(shapes_by_id)
    return core.serialize(shapes_by_id):gsub("\n", " ") .. "\n"
end

---@param path string
---@param field Field the one that is published
---@return fun(change: table<string, Shape[]>?): boolean publish false if the file is out of date;
---with nil it only catches up
function journal.writer(path, field)
    local room, editions = nil, 0

    local function rewrite()
        editions = editions + 1
        local lines = {("%d %d.%d\n"):format(FORMAT, os.time(), editions)}
        for id, shapes in pairs(field.by_id) do
            lines[#lines + 1] = line_of({[id] = shapes})
        end
        return core.safe_file_write(path, table.concat(lines)) and mod.constants.MAX_JOURNAL_LINES
            or nil
    end

    local function append(change)
        local file = io.open(path, "ab")
        local written = file and file:write(line_of(change))
        return file and file:close() and written
    end

    return function(change)
        if not room or change then
            room = room and room > 0 and append(change) and room - 1 or rewrite()
        end
        return room ~= nil
    end
end

---@param path string
---@return fun(): Field, integer read the field as last published, and a number that changes with it
function journal.reader(path)
    local field, edition, offset, revision = mod.field.new(), nil, 0, 0
    return function()
        local file = io.open(path, "rb")
        local header = file and file:read("*l")
        if header and header ~= edition then
            field, edition, offset, revision = mod.field.new(), header, #header + 1, revision + 1
        end
        local text = header and file:seek("set", offset) and file:read("*a") or ""
        if file then
            file:close()
        end
        for line, ending in text:gmatch("([^\n]*)(\n?)") do
            if ending == "" then -- The rest is still being written.
                break
            end
            for id, shapes in pairs(core.deserialize(line, true) or {}) do
                field:set(id, shapes)
            end
            offset, revision = offset + #line + 1, revision + 1
        end
        return field, revision
    end
end

return journal
