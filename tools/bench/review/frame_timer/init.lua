-- A client runs its mods' global steps once a frame. Their argument is clamped, so use the clock.
local last_us = core.get_us_time()

core.register_globalstep(function()
    local now_us = core.get_us_time()
    core.log("action", ("[frame_timer] %.0f"):format(now_us - last_us))
    last_us = now_us
end)
