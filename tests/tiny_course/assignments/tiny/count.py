"""python count.py INPUT OUTPUT writes the number of lines."""

if __name__ == "__main__":
    raise NotImplementedError
