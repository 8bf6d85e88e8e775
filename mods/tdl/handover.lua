-- Carries the snapshot and the decorations to the map generator's threads, in a file: Luanti
-- 5.9 has those threads but no IPC.

local handover = {}

local function path_for(engine)
    return engine.get_worldpath() .. "/tdl_mapgen.tmp"
end

---@param engine table `core`
function handover.write(engine, snapshot, decorations)
    -- One by one, since all of a game's trees may be too much for one Lua chunk.
    local texts = {}
    for index, decoration in ipairs(decorations) do
        texts[index] = engine.serialize(decoration)
    end
    local path = path_for(engine)
    assert(engine.safe_file_write(path, engine.serialize({snapshot = snapshot, texts = texts})),
        "tdl cannot write " .. path)
end

---@return table snapshot
---@return table[] decorations
function handover.read(engine)
    local file = assert(io.open(path_for(engine), "rb"))
    local all, decorations = engine.deserialize(file:read("*a")), {}
    file:close()
    for index, text in ipairs(all.texts) do
        decorations[index] = engine.deserialize(text)
    end
    return all.snapshot, decorations
end

return handover
