-- Compiles density functions. Each type of node is a function in one of the tables below: it
-- takes the node's cursor and the compiler, and returns a term's code and perhaps its range.

local import = ...
local program = import("rules/program")

local TYPES = {}
for _, group in ipairs({"arithmetic", "caches", "samplers", "selectors"}) do
    for name, build in pairs(import("rules/density_" .. group)) do
        TYPES[name] = build
    end
end

---Limits on a function's value in the interpolation cell that has this low corner. They let
---the generator pass over most cells of solid rock.
---@alias tdl.Range fun(x: integer, y: integer, z: integer): number, number

---@class tdl.Density
---@field at fun(x: number, y: number, z: number, n: integer?): number `n` is the node's number
---in a cell that all of `spreaders` have been called for
---@field spreaders fun(x, y, z)[] each interpolates the cell that has this low corner
---@field is_flat boolean true only if y makes no difference
---@field range tdl.Range?

local density = {}

---@param world table files, noise, site_at, settings, cell_width and cell_height
---@return fun(cursor: tdl.Cursor): tdl.Density
function density.new(world)
    local compiler = program.new("x, y, z, n")
    compiler.world, compiler.spreaders = world, {}

    local function reference(id)
        if id:name() == "y" then
            return "y", function(_, y) return y, y + world.cell_height end
        end
        local target = compiler.share(id, function()
            return compiler.density(world.files.follow("density_function", id))
        end)
        for _, spreader in ipairs(target.spreaders) do
            table.insert(compiler.spreaders, spreader)
        end
        return compiler.call(target.at, target.is_flat and "x, 0, z" or nil), target.range
    end

    ---@return string code an expression in x, y and z
    ---@return tdl.Range? range
    function compiler.term(cursor)
        compiler.count(cursor)
        if type(cursor.value) == "number" then
            local value = cursor:number()
            return program.number(value), function() return value, value end
        elseif type(cursor.value) == "string" then
            return reference(cursor)
        end
        cursor:expect(cursor:is_object(), "a number, an id or a density function")
        return cursor:get("type"):choose(TYPES)(cursor, compiler)
    end

    function compiler.density(cursor)
        local outer = compiler.spreaders
        compiler.spreaders = {}
        local code, range = compiler.term(cursor)
        local compiled = {
            at = compiler.compile(code, cursor), range = range, spreaders = compiler.spreaders,
            is_flat = not code:find("%f[%w]y%f[%W]"),
        }
        compiler.spreaders = outer
        return compiled
    end

    return compiler.density
end

return density
