"""Worthless submissions, which must earn nothing."""
