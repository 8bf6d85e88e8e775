goanna_test(client LINK goanna_client)
