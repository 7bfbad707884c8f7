name: A tiny course for the engine's own tests
