"""What runs in the same process as student code. It holds no case, answer or solution."""
