"""Measuring an assignment's checks on wrong, right and worthless solutions."""
