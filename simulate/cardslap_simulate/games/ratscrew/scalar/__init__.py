"""The kernel that defines Ratscrew. It plays one game at a time, under any rules."""
