"""Reads stat blocks and spreadsheets. Nothing here stores anything."""
