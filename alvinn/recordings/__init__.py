"""Recorded drives: our own format, and a reader for each outside one."""
