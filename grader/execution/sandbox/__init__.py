"""Starting workers, watching their limits from outside, and ending them."""
