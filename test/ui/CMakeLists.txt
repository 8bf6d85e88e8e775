goanna_test(ui LINK goanna_ui)
