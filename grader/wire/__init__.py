"""The bytes that pass between the judge and a worker."""
