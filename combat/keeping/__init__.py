"""Keeping what a group has made: campaign files, backups, and taking a deletion back."""
