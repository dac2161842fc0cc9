"""The pages that take in stat blocks and spreadsheets, and give the party out again."""
