goanna_test(base LINK goanna_base)
