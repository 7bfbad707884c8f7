"""Reading a class as Gradescope, Canvas or Moodle hands it out, or as plain folders."""
