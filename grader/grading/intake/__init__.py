"""Finding the wanted files in whatever a student handed in. Nothing here runs or compiles them."""
