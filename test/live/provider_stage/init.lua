-- The same land as reference_stage's, through the hooks.

goanna_register_far_surface(function() return 10, "default:sand" end, {
    revision = "plain",
    forest = function(x, z, step)
        return x > 0 and {{x = x - step / 2, z = z - step / 2, bottom = 20, top = 28,
            name = "default:leaves", size = step, coverage = 255}} or {}
    end,
})
