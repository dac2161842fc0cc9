"""The pages about the rules: the house-rule editor, "Our rules" and the lab."""
